package movein

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"knight/internal/operator/ban"
	"knight/internal/text/textfile"
)

// readBans reads both ban files, as open.mp does.
func (s *Server) readBans(dir string) error {
	for _, file := range []struct {
		name   string
		isJSON bool
		take   func(string) error
	}{{"samp.ban", false, s.takeSAMPBans}, {"bans.json", true, s.takeOpenMPBans}} {
		path, before := filepath.Join(dir, file.name), len(s.Bans)
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			// On Windows the old server found its file whatever the case of the name.
			other := textfile.Misnamed(path)
			if !strings.EqualFold(other, path) {
				if other != "" {
					s.toCheck("%s was not read, as the old server did not read it. If it holds bans, name it %s and start again.", other, file.name)
				}
				continue
			}
			path = other
		}
		data, err := textfile.ReadFile(path, maxBanFile)
		if err != nil {
			return err
		}
		text, err := s.decode(data, file.isJSON)
		if err == nil {
			err = file.take(text)
		}
		if err != nil {
			return textfile.In(path, err)
		}
		s.banFiles = append(s.banFiles, fmt.Sprintf("%d from %s", len(s.Bans)-before, path))
	}
	if slices.ContainsFunc(s.Bans, func(e ban.Entry) bool { return e.Target.Overlaps(ban.Only(netip.AddrFrom4([4]byte{127, 0, 0, 1}))) }) {
		s.toCheck("127.0.0.1 is banned, so you cannot join from this machine. The console command bans 127.0.0.1 shows that ban.")
	}
	return nil
}

func (s *Server) takeOpenMPBans(text string) error {
	text = withoutComments(text)
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if err := textfile.CheckJSON(text); err != nil {
		return err
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "[") {
		return errors.New("it is not a JSON list, as open.mp's ban file is")
	}
	for item := range textfile.Whole(text).Items() {
		place := fmt.Sprint("bans.json:", item.Line)
		var old struct{ Address, Player, Reason, Time string }
		// A ban is valid without its notes, so only the address must be text.
		if json.Unmarshal([]byte(item.JSON), &old) != nil && old.Address == "" {
			s.notCarried("%s: it is not an object whose address is a text", place)
			continue
		}
		at := parseTime(old.Time, "2006-01-02T15:04:05Z0700", time.RFC3339)
		s.addBan(old.Address, ban.Entry{Name: old.Player, Reason: old.Reason, Time: at}, place)
	}
	return nil
}

var shortRange = regexp.MustCompile(`^\d.*\.\*+$`)

func (s *Server) addBan(address string, e ban.Entry, place string) {
	// A closing star stands for the rest of the address, as in 192.0.*
	address = strings.TrimFunc(address, isBlank)
	if dots := strings.Count(address, "."); dots < 3 && shortRange.MatchString(address) {
		address += strings.Repeat(".*", 3-dots)
	}
	r, err := ban.ParseRange(address)
	if err != nil {
		s.notCarried("%s: %v", place, err)
		return
	}
	if e.Time.IsZero() {
		s.undated++
	}
	e.Target = ban.Address(r)
	s.Bans = append(s.Bans, e)
}

// parseTime returns zero for a time that it cannot read, since the ban is valid without one.
func parseTime(text string, layouts ...string) time.Time {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil && t.Year() >= 1970 && t.Year() < 9999 {
			return t.UTC()
		}
	}
	return time.Time{}
}

// BanFile returns the bans as Knight stores them, or nothing if there are none.
func (s *Server) BanFile() (string, error) {
	if len(s.Bans) == 0 {
		return "", nil
	}
	// It is made in a temporary folder, so that a project is written whole or not at all.
	dir, err := os.MkdirTemp("", "knight-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if _, err := ban.Import(dir, s.Bans); err != nil {
		return "", err
	}
	data, err := os.ReadFile(ban.Path(dir))
	return string(data), err
}
