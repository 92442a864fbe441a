// Package movein reads the settings and bans of a SA-MP or open.mp server, for
// knightd init -from.
package movein

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"knight/internal/codepage"
	"knight/internal/textfile"
	"knight/internal/world/ban"
)

const (
	maxSettingsFile = 1 << 20
	maxBanFile      = 64 << 20
)

// Server is what Knight can take over of an old server, and what it cannot.
type Server struct {
	// Settings has values by names such as "server.port".
	Settings map[string]string
	Bans     []ban.Entry

	page *codepage.Page
	report
}

// Read reads a server.cfg or config.json, and the ban files beside it. page is
// the players' code page, which files that are not Unicode are in; nil if unknown.
func Read(path string, page *codepage.Page) (*Server, error) {
	s := &Server{Settings: map[string]string{}, page: page}
	if page != nil {
		s.Settings["server.codepage"] = page.Name()
	}
	text, err := s.readText(path, maxSettingsFile)
	if err != nil {
		return nil, err
	}
	isJSON := strings.EqualFold(filepath.Ext(path), ".json") || strings.HasPrefix(strings.TrimSpace(text), "{")
	if err := s.takeSettings(text, isJSON); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	dir := filepath.Dir(path)
	for _, name := range []string{"server.cfg", "config.json"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil && !strings.EqualFold(name, filepath.Base(path)) {
			s.toCheck("%s lies beside it and was not read. open.mp takes settings from both.", name)
		}
	}
	return s, s.readBans(dir)
}

func (s *Server) readText(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > limit {
		return "", fmt.Errorf("%s is over %d MiB, too large for such a file", path, limit>>20)
	}
	text, err := textfile.Decode(data)
	if err != nil && s.page != nil {
		text, err = textfile.Decode([]byte(s.page.Decode(data)))
	}
	bad, ok := errors.AsType[*textfile.Error](err)
	switch {
	case !ok:
		return text, nil
	case s.page == nil:
		return "", fmt.Errorf("%s:%d: %s, or name its code page, as in -codepage windows-1251", path, bad.Line, bad.Reason)
	}
	return "", fmt.Errorf("%s:%d: %s", path, bad.Line, bad.Reason)
}
