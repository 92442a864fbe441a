package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"knight/internal/text/textfile"
)

const (
	defaultFile = "config.toml"
	maxFileSize = 1 << 20
)

// Sources are where settings come from. Flags override Env, which overrides File.
type Sources struct {
	File  string            // "" means ./config.toml, if it exists
	Env   []string          // as from os.Environ
	Flags map[string]string // from a name such as "server.port" to its text
}

// Load reads the settings. Its error lists every fault, one to a line.
//
// Relative paths in the result are relative to the working folder.
func Load(from Sources) (Config, error) {
	l := newLoader()
	if err := errors.Join(l.loadFile(from.File), l.loadEnv(from.Env), l.loadFlags(from.Flags)); err != nil {
		return Config{}, err
	}
	// Last, since any source may set the code page.
	if err := errors.Join(l.checkCodepage(), l.checkGamemodeSecrets()); err != nil {
		return Config{}, err
	}
	return l.Config, nil
}

// A loader gathers the settings, and where each was set.
type loader struct {
	Config
	origins map[*setting]string
}

func newLoader() *loader { return &loader{Default(), map[*setting]string{}} }

// take sets a setting. origin is such as "config.toml:3", and starts any error.
func (l *loader) take(s *setting, text, origin string) error {
	l.origins[s] = origin
	if err := s.set(&l.Config, text); err != nil {
		return fmt.Errorf("%s: %w", origin, err)
	}
	return nil
}

func (l *loader) checkCodepage() error {
	var faults []error
	for _, s := range settings {
		if !s.inCodepage {
			continue
		}
		field := s.field(&l.Config)
		text, err := s.fit(l.Server.Codepage, field.String())
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %s: %w", l.origins[s], s.name(), err))
		}
		field.SetString(text)
	}
	return errors.Join(faults...)
}

func (l *loader) loadFile(named string) error {
	name := cmp.Or(named, defaultFile)
	data, err := textfile.ReadFile(name, maxFileSize)
	switch {
	case named == "" && errors.Is(err, fs.ErrNotExist):
		return checkNoOtherFile()
	case named == "" && err == nil:
		err = checkNoNewerCopy()
	}
	if err != nil {
		return fmt.Errorf("cannot read the settings: %w", err)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return textfile.In(name, err)
	}
	if isOtherServersConfig(text) {
		return fmt.Errorf("%s:1: the file is not TOML; if it is SA-MP's or open.mp's, knightd init -from %[1]s takes over its settings", name)
	}
	l.File = name
	err = l.parseFile(text)
	l.anchorPaths(filepath.Dir(name))
	return err
}

// anchorPaths makes relative paths start at dir. That includes the defaults, so that data
// stays beside the settings file wherever the server is started.
func (c *Config) anchorPaths(dir string) {
	anchor := func(path string) string {
		if path == "" || filepath.IsAbs(path) || os.IsPathSeparator(path[0]) {
			return path
		}
		return filepath.Join(dir, path)
	}
	for _, s := range settings {
		if field := s.field(c); s.kind == pathKind {
			field.SetString(anchor(field.String()))
		}
	}
	for i, path := range c.Server.Scripts {
		c.Server.Scripts[i] = anchor(path)
	}
}

func (l *loader) loadEnv(env []string) error {
	var faults []error
	for _, entry := range env {
		name, text, _ := strings.Cut(entry, "=")
		name = strings.ToUpper(name) // as Windows does
		if s := find(name, (*setting).variable); s != nil {
			faults = append(faults, l.take(s, text, name))
			continue
		}
		if key, ours := strings.CutPrefix(name, variablePrefix(gamemodeTable)); ours {
			faults = append(faults, l.overrideGamemode(strings.ToLower(key), text, name))
			continue
		}
		if s := find(name, func(s *setting) string { return "KNIGHT_" + strings.ToUpper(s.key) }); s != nil && s.section == "server" {
			faults = append(faults, fmt.Errorf("the variable %q lacks its section; did you mean %s?", name, s.variable()))
		}
		// Other KNIGHT_ variables may belong to other programs.
		for _, sec := range sections {
			if key, ours := strings.CutPrefix(name, variablePrefix(sec.name)); ours {
				faults = append(faults, fmt.Errorf("unknown variable %q; did you mean %s?", name, guessSetting(sec, key).variable()))
			}
		}
	}
	return errors.Join(faults...)
}

func (l *loader) loadFlags(flags map[string]string) error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		if key, ours := strings.CutPrefix(name, gamemodeTable+"."); ours {
			faults = append(faults, l.overrideGamemode(key, flags[name], "command line"))
		} else if s := find(name, (*setting).name); s == nil {
			s, _ = nearest(name, settings, (*setting).name)
			faults = append(faults, fmt.Errorf("command line: unknown setting %q; did you mean %s?", name, s.name()))
		} else {
			faults = append(faults, l.take(s, flags[name], "command line"))
		}
	}
	return errors.Join(faults...)
}

// guessSetting returns the setting that an unknown key probably means: a mistyped key of the
// same section, a key of another section, or else the most similar one.
func guessSetting(in section, key string) *setting {
	byKey := func(s *setting) string { return s.key }
	if s := find(strings.ToLower(key), byKey); s != nil && s.section != in.name {
		return s
	}
	anywhere, nearAnywhere := nearest(key, settings, byKey)
	if len(in.settings) == 0 {
		return anywhere
	}
	here, nearHere := nearest(key, in.settings, byKey)
	if nearAnywhere && !nearHere {
		return anywhere
	}
	return here
}
