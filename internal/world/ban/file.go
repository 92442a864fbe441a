package ban

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"knight/internal/textfile"
)

const formatVersion = 1

type document struct {
	Version int     `json:"version"`
	Bans    []entry `json:"bans"`
}

type entry struct {
	Address string `json:"address"`
	Name    string `json:"name,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Time    moment `json:"time,omitzero"`
	Expires moment `json:"expires,omitzero"`

	covers Range
}

// moment is a time in RFC 3339, or as other programs commonly bend that.
type moment struct{ time.Time }

// UnmarshalJSON refuses a time without its zone, which could mean many.
func (m *moment) UnmarshalJSON(data []byte) error {
	text := strings.Replace(strings.Trim(string(data), `"`), " ", "T", 1)
	if text == "null" {
		return nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if t, err := time.Parse(layout, text); err == nil {
			m.Time = t
			return nil
		}
	}
	return fmt.Errorf("the time %.60s is not written like 2026-01-31T18:00:00Z", data)
}

// readFile takes a missing file for an empty list.
func readFile(path string) ([]entry, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	entries, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

func parse(data []byte) ([]entry, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	// The version comes first, since a later format may differ in anything else.
	var head struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal([]byte(text), &head); {
	case err != nil:
		return nil, explain(text, err)
	case head.Version > formatVersion:
		return nil, fmt.Errorf("the format has version %d, and this Knight reads up to %d; use a newer Knight", head.Version, formatVersion)
	case head.Version < 1:
		return nil, errors.New(`it lacks "version": 1, so it is no ban list`)
	}

	var doc document
	decoder := json.NewDecoder(strings.NewReader(text))
	// The next save would drop what is not understood.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&doc); err != nil {
		return nil, explain(text, err)
	}
	if doc.Bans == nil {
		return nil, errors.New(`it lacks the list "bans"`)
	}
	for i := range doc.Bans {
		e := &doc.Bans[i]
		if e.covers, err = ParseRange(e.Address); err != nil {
			return nil, fmt.Errorf("ban %d: %w", i+1, err)
		}
	}
	return doc.Bans, nil
}

// explain puts a decoder's error in the file's terms.
func explain(text string, err error) error {
	var (
		syntax *json.SyntaxError
		kind   *json.UnmarshalTypeError
	)
	line := func(offset int64) int { return 1 + strings.Count(text[:min(int(offset), len(text))], "\n") }
	switch {
	case errors.As(err, &syntax):
		return fmt.Errorf("line %d: not valid JSON: %w", line(syntax.Offset), err)
	case errors.As(err, &kind) && kind.Field == "":
		return errors.New(`it must be one JSON object, with "version" and "bans"`)
	case errors.As(err, &kind):
		return fmt.Errorf("line %d: %q cannot be a JSON %s", line(kind.Offset), kind.Field, kind.Value)
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

// writeFile leaves the old list or the new one, whenever the power fails.
func writeFile(path string, entries []entry) error {
	data, err := json.MarshalIndent(document{formatVersion, append([]entry{}, entries...)}, "", "  ")
	if err != nil {
		return err
	}
	// A rename would replace a link, and leave the real list behind.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = temp.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	_, err = temp.Write(append(data, '\n'))
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	if folder, err := os.Open(dir); err == nil {
		_, _ = folder.Sync(), folder.Close() // Windows cannot sync a folder
	}
	return nil
}
