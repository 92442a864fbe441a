package storage

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"

	"knight/internal/machine/disk"
)

// A spool is a file with the plain writes that one run of a server could not make
// at its stop. Each line is JSON: a spoolHeader, then one spooledWrite after another.
const (
	// SpoolFolder is in the data folder.
	SpoolFolder  = "unsaved"
	spoolSuffix  = ".jsonl"
	spoolVersion = 1
)

type spoolHeader struct {
	Version int `json:"version"`
	// Writer names the mark that tells which of the writes have been made.
	Writer  string `json:"writer"`
	Dialect string `json:"dialect"`
}

var writerPattern = regexp.MustCompile(`^[0-9A-Za-z]+$`)

// spooledWrite has either a key or SQL.
type spooledWrite struct {
	Serial int64 `json:"serial"`
	// Horizon is PostgreSQL's next transaction, as last heard before the write was called.
	Horizon int64 `json:"horizon,omitempty"`

	Key string `json:"key,omitempty"`
	// Value is nil for a key that is to be deleted.
	Value []byte `json:"value,omitempty"`
	// Was has the values that the server knew the key to have, if any.
	Was []checksum `json:"was,omitempty"`

	SQL  string       `json:"sql,omitempty"`
	Args []spooledArg `json:"args,omitempty"`

	// Reason says why it was not made, in a file of such writes.
	Reason string `json:"reason,omitempty"`
}

// spooledArg has one field set, or none for NULL.
type spooledArg struct {
	Bool  *bool      `json:"bool,omitempty"`
	Int   *int64     `json:"int,omitempty"`
	Float *float64   `json:"float,omitempty"`
	Text  *string    `json:"text,omitempty"`
	Bytes *[]byte    `json:"bytes,omitempty"`
	Time  *time.Time `json:"time,omitempty"`
}

func spooledArgOf(value any) (a spooledArg) {
	switch v := value.(type) {
	case nil:
	case bool:
		a.Bool = &v
	case int64:
		a.Int = &v
	case float64:
		a.Float = &v
	case string:
		a.Text = &v
	case []byte:
		a.Bytes = &v
	case time.Time:
		a.Time = &v
	default:
		panic(fmt.Sprintf("the spool has no form for a %T", value))
	}
	return a
}

func (a spooledArg) value() any {
	switch {
	case a.Bool != nil:
		return *a.Bool
	case a.Int != nil:
		return *a.Int
	case a.Float != nil:
		return *a.Float
	case a.Text != nil:
		return *a.Text
	case a.Bytes != nil:
		return *a.Bytes
	case a.Time != nil:
		return *a.Time
	}
	return nil
}

func (w spooledWrite) args() []any {
	args := make([]any, len(w.Args))
	for i, arg := range w.Args {
		args[i] = arg.value()
	}
	return args
}

func (s *Storage) spooledForm(j *job) spooledWrite {
	// The server's own transactions are not another's, even those that ended after the call.
	w := spooledWrite{Serial: j.serial, Horizon: max(j.horizon, s.ownHorizon)}
	if j.statement == nil {
		w.Key, w.Value, w.Was = j.key, j.value, s.seen.of(j.key)
		return w
	}
	w.SQL = j.statement.sql
	for _, arg := range j.statement.args {
		w.Args = append(w.Args, spooledArgOf(arg))
	}
	return w
}

// spoolFile is a spool that is being written. Its methods block.
type spoolFile struct {
	path   string
	header spoolHeader
	size   int64
	// reader, if set, finds the values of keys that the server has not seen. SQLite reads while it is locked.
	reader *link
}

func newSpoolFile(dataDir string, header spoolHeader) *spoolFile {
	return &spoolFile{path: filepath.Join(dataDir, SpoolFolder, header.Writer+spoolSuffix), header: header}
}

// append returns once the writes are on the disk.
func (f *spoolFile) append(writes []spooledWrite) error {
	f.lookUpUnseen(writes)
	if f.size == 0 {
		size, err := writeSpool(f.path, f.header, writes)
		if err == nil {
			f.size = int64(size)
		}
		return err
	}
	lines, err := jsonLines(writes)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	// An append that failed may have left a part.
	err = file.Truncate(f.size)
	if err == nil {
		_, err = file.WriteAt(lines, f.size)
	}
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		f.size += int64(len(lines))
	}
	return err
}

func (f *spoolFile) lookUpUnseen(writes []spooledWrite) {
	l := f.reader
	if l == nil {
		return
	}
	defer l.drop()
	for i, w := range writes {
		if w.Key == "" || w.Was != nil {
			continue
		}
		found := Result{keep: 1}
		err := l.open()
		if err == nil {
			err = l.run(&found, selectValue, w.Key)
		}
		if err != nil {
			f.reader = nil
			return
		}
		writes[i].Was = []checksum{checksumOf(onlyValue(found))}
	}
}

func jsonLines[T any](items []T) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, item := range items {
		if err := encoder.Encode(item); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

func writeSpool(path string, header spoolHeader, writes []spooledWrite) (size int, err error) {
	first, _ := jsonLines([]spoolHeader{header}) // it has only numbers and text
	lines, err := jsonLines(writes)
	if err != nil {
		return 0, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return 0, err
	}
	if err := disk.FlushFolder(os.Open(filepath.Dir(filepath.Dir(path)))); err != nil {
		return 0, err
	}
	return len(first) + len(lines), disk.Replace(path, append(first, lines...), 0o600)
}

// parseSpool returns the writes in the order of their calls.
func parseSpool(data []byte) (header spoolHeader, writes []spooledWrite, err error) {
	// An editor may have added a byte order mark.
	data, err = unicode.UTF8BOM.NewDecoder().Bytes(data)
	if err != nil {
		return header, nil, err
	}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if number == 1 {
			err = header.parse(line)
		} else if len(bytes.TrimSpace(line)) > 0 {
			var w spooledWrite
			err = json.Unmarshal(line, &w)
			if err != nil && !bytes.HasSuffix(line, []byte("\n")) {
				// The process died in an append, of which no caller had been told.
				break
			}
			if err == nil && (w.Serial < 1 || (w.Key == "") == (w.SQL == "")) {
				err = errors.New("it needs a serial, and either a key or sql")
			}
			writes = append(writes, w)
		}
		if err != nil {
			return header, nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if number == 0 {
		return header, nil, errors.New("it is empty")
	}
	slices.SortStableFunc(writes, func(a, b spooledWrite) int { return cmp.Compare(a.Serial, b.Serial) })
	return header, writes, nil
}

func (h *spoolHeader) parse(line []byte) error {
	err := json.Unmarshal(line, h)
	switch {
	case h.Version > spoolVersion:
		return fmt.Errorf("it has version %d, and this Knight knows only version %d", h.Version, spoolVersion)
	case err == nil && (h.Version < 1 || !writerPattern.MatchString(h.Writer)):
		return errors.New("it needs a version and a writer")
	}
	return err
}
