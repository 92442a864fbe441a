package recorder

import (
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"time"

	"knight/internal/machine"
	"knight/internal/machine/work"
	"knight/internal/samp/dump"
	"knight/internal/world/player"
)

const (
	flushSize = 256 << 10
	// A recording ends when maxUnwritten bytes wait, because one with a gap would mislead.
	maxUnwritten = 4 << 20
)

func header(p *player.Player, server netip.AddrPort, started time.Time, midSession bool) *dump.Header {
	client := dump.Client{Address: p.Addr(), Nick: p.Name, Protocol: dump.Protocol037}
	if midSession {
		client.Player = new(p.ID)
	}
	if p.Dialect.DL {
		client.Protocol = dump.Protocol03DL
	}
	return &dump.Header{
		Version: dump.Version, Started: started.UTC(), Port: server.Port(), Address: server.Addr(),
		Codepage: p.Dialect.Page.Name(), Clients: []dump.Client{client},
	}
}

// file gathers lines on the loop, and has them written elsewhere, in order.
type file struct {
	env         machine.Env
	started     time.Time
	size, limit int
	unwritten   []byte
	// closed is called once, after close or an error.
	closed func(error)
	cause  string

	writing, closing, done bool
	// disk belongs to the write under way, if there is one.
	disk disk
}

func newFile(env machine.Env, dataDir string, h *dump.Header, limit int) *file {
	f := &file{env: env, started: h.Started, limit: limit, unwritten: h.Append(nil)}
	f.size = len(f.unwritten)
	f.disk = disk{dir: filepath.Join(dataDir, "recordings"), stem: h.Started.Format("20060102-150405-") + safeName(h.Clients[0].Nick)}
	return f
}

// safeName leaves nothing that a path or a shell would read.
func safeName(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, name)
}

// add returns why the recording has to end, if it has.
func (f *file) add(p timedDatagram) (cause string) {
	grown := dump.AppendDatagram(f.unwritten, p.at.Sub(f.started), p.toServer, p.data)
	size := f.size + len(grown) - len(f.unwritten)
	switch {
	case size > f.limit:
		return "it reached its size"
	case len(grown) > maxUnwritten:
		return "the disk is too slow"
	}
	f.unwritten, f.size = grown, size
	if len(grown) >= flushSize {
		f.flush()
	}
	return ""
}

func (f *file) close(cause string) {
	f.closing, f.cause = true, cause
	f.flush()
}

func (f *file) flush() {
	if f.writing || f.done || (len(f.unwritten) == 0 && !f.closing) {
		return
	}
	lines, last := f.unwritten, f.closing
	f.unwritten, f.writing = nil, true
	f.env.Go(func() func() {
		err := work.Try(f.env, func() error { return f.disk.write(lines, last) })
		return func() {
			f.writing, f.done = false, last || err != nil
			if f.done {
				f.closed(err)
			} else if f.closing || len(f.unwritten) >= flushSize {
				f.flush()
			}
		}
	})
}

type disk struct {
	dir, stem, path string
	out             *os.File
}

func (d *disk) write(lines []byte, last bool) error {
	if d.out == nil {
		if err := d.create(); err != nil {
			return err
		}
	}
	_, err := d.out.Write(lines)
	if last || err != nil {
		err = errors.Join(err, d.out.Close())
	}
	return err
}

// create never replaces a file. Only the owner may read it: it has passwords.
func (d *disk) create() (err error) {
	if err := os.MkdirAll(filepath.Dir(d.dir), 0o777); err != nil {
		return err
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return err
	}
	for n, name := 2, d.stem; ; n, name = n+1, fmt.Sprintf("%s-%d", d.stem, n) {
		d.path = filepath.Join(d.dir, name+".jsonl")
		d.out, err = os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
}
