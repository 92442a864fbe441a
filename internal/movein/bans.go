package movein

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"knight/internal/world/ban"
)

// readBans takes both files, as open.mp does.
func (s *Server) readBans(dir string) error {
	for _, file := range []struct {
		name string
		take func(string) error
	}{{"samp.ban", s.takeSAMPBans}, {"bans.json", s.takeOpenMPBans}} {
		path, before := filepath.Join(dir, file.name), len(s.Bans)
		text, err := s.readText(path, maxBanFile)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err := file.take(text); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		s.banFiles = append(s.banFiles, fmt.Sprintf("%d from %s", len(s.Bans)-before, path))
	}
	return nil
}

// dash may be long, where an editor has been at the file.
var dash = regexp.MustCompile(` [-–—]( |$)`)

// takeSAMPBans reads lines such as "192.0.2.7 [31/01/26 | 18:00:00] Name - reason".
func (s *Server) takeSAMPBans(text string) error {
	for i, line := range strings.Split(text, "\n") {
		words := strings.Fields(line)
		if len(words) == 0 || words[0][0] == '#' {
			continue
		}
		e := ban.Entry{Reason: strings.Join(words[1:], " ")}
		if stamp, rest, ok := strings.Cut(e.Reason, "]"); ok && stamp != "" && stamp[0] == '[' && strings.Contains(stamp, "|") {
			e.Time = parseTime(stamp, "[2/1/06 | 15:4:5", "[2/1/2006 | 15:4:5")
			parts := append(dash.Split(strings.TrimSpace(rest), 2), "")
			if e.Name, e.Reason = parts[0], parts[1]; e.Name == "NONE" {
				e.Name = ""
			}
		}
		s.addBan(words[0], e, fmt.Sprintf("samp.ban, line %d", i+1))
	}
	return nil
}

func (s *Server) takeOpenMPBans(text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	var list []json.RawMessage
	err := decodeJSON(text, &list)
	if _, other := errors.AsType[*json.UnmarshalTypeError](err); other {
		return errors.New("it is not a JSON list, as open.mp's ban file is")
	} else if err != nil {
		return err
	}
	for i, item := range list {
		place := fmt.Sprintf("bans.json, ban %d", i+1)
		var old struct{ Address, Player, Reason, Time string }
		if json.Unmarshal(item, &old) != nil {
			s.notCarried("%s: it is not an object whose address, player, reason and time are texts", place)
			continue
		}
		at := parseTime(old.Time, "2006-01-02T15:04:05Z0700", time.RFC3339)
		s.addBan(old.Address, ban.Entry{Name: old.Player, Reason: old.Reason, Time: at}, place)
	}
	return nil
}

func (s *Server) addBan(address string, e ban.Entry, place string) {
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

// parseTime returns zero for a time that it cannot read, since the ban holds without one.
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
	// Made aside, so that a project is written whole or not at all.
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
