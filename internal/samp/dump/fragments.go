package dump

import (
	"errors"
	"net/netip"
	"slices"
	"time"
)

const (
	maxFragmented = 64
	// fragmentLife is how long Linux waits. An id may be used again after it.
	fragmentLife = 30 * time.Second
	maxIPPayload = 1 << 16
)

var errFragments = errors.New("some of its IP fragments are missing; a capture filter on a port keeps only the first")

type fragmentKey struct {
	from, to netip.Addr
	id       uint16
}

// fragments joins those of IP.
type fragments struct {
	open []*fragmented // oldest first
	lost []Datagram
}

type fragmented struct {
	key   fragmentKey
	began time.Duration
	first Datagram // has the ports
	data  []byte
	size  int    // 0 until the last fragment
	have  []bool // for each 8 bytes
}

// add returns the whole IP payload once it is there, and gives d its ports.
func (f *fragments) add(key fragmentKey, d *Datagram, offset int, data []byte, more bool) []byte {
	end := offset + len(data)
	if end > maxIPPayload || (more && len(data)%8 != 0) {
		return nil
	}
	for len(f.open) > 0 && d.Elapsed-f.open[0].began > fragmentLife {
		f.giveUp()
	}
	i := slices.IndexFunc(f.open, func(o *fragmented) bool { return o.key == key })
	if i < 0 {
		if len(f.open) == maxFragmented {
			f.giveUp()
		}
		i, f.open = len(f.open), append(f.open, &fragmented{key: key, began: d.Elapsed})
	}
	whole := f.open[i]
	if end > len(whole.data) {
		whole.data = append(whole.data, make([]byte, end-len(whole.data))...)
		whole.have = append(whole.have, make([]bool, (end+7)/8-len(whole.have))...)
	}
	copy(whole.data[offset:], data)
	for at := offset; at < end; at += 8 {
		whole.have[at/8] = true
	}
	if offset == 0 {
		whole.first = *d
	}
	if !more {
		whole.size = end
	}
	if whole.size == 0 || slices.Contains(whole.have[:(whole.size+7)/8], false) {
		return nil
	}
	f.open = slices.Delete(f.open, i, i+1)
	d.From, d.To = whole.first.From, whole.first.To
	return whole.data[:whole.size]
}

// giveUp drops the oldest, which is reported if its ports are known.
func (f *fragments) giveUp() {
	if d := f.open[0].first; d.From.IsValid() {
		d.Damage = errFragments
		f.lost = append(f.lost, d)
	}
	f.open = slices.Delete(f.open, 0, 1)
}

func (f *fragments) takeLost() (d Datagram, ok bool) {
	ok = len(f.lost) > 0
	if ok {
		d, f.lost = f.lost[0], f.lost[1:]
	}
	return d, ok
}
