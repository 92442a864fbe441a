package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"knight/internal/textfile"
)

const (
	defaultFile = "config.toml"
	maxFileSize = 1 << 20
)

// Sources are where settings come from. Flags beat Env, which beats File.
type Sources struct {
	File  string            // "" means ./config.toml, if it exists
	Env   []string          // as from os.Environ
	Flags map[string]string // from a name such as "server.port" to its text
}

// Load reads the settings. Its error lists every fault, one to a line.
//
// Relative paths in the result are relative to the working folder.
func Load(from Sources) (Config, error) {
	c := Default()
	if err := errors.Join(c.loadFile(from.File), c.loadEnv(from.Env), c.loadFlags(from.Flags)); err != nil {
		return Config{}, err
	}
	return c, nil
}

func (c *Config) loadFile(named string) error {
	name := cmp.Or(named, defaultFile)
	data, err := readFile(name)
	if named == "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot read the settings: %w", err)
	}
	text, err := textfile.Decode(data)
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		return fmt.Errorf("%s:%d: %s", name, bad.Line, bad.Reason)
	}
	c.File = name
	err = c.parseFile(text)
	c.anchorPaths(filepath.Dir(name))
	return err
}

func readFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s is over 1 MiB, too large for a settings file", name)
	}
	return data, err
}

// anchorPaths moves defaults too: data belongs beside the file, wherever the
// server is started from.
func (c *Config) anchorPaths(dir string) {
	for _, s := range settings {
		if s.kind != pathKind {
			continue
		}
		field := s.field(c)
		if path := field.String(); path != "" && !filepath.IsAbs(path) && !os.IsPathSeparator(path[0]) {
			field.SetString(filepath.Join(dir, path))
		}
	}
}

func (c *Config) loadEnv(env []string) error {
	var faults []error
	for _, entry := range env {
		name, text, _ := strings.Cut(entry, "=")
		name = strings.ToUpper(name) // as Windows does
		if s := find(name, (*setting).variable); s != nil {
			if err := s.set(c, text); err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", name, err))
			}
			continue
		}
		if s := find(name, func(s *setting) string { return "KNIGHT_" + strings.ToUpper(s.key) }); s != nil && s.section == "server" {
			faults = append(faults, fmt.Errorf("the variable %q lacks its section; did you mean %s?", name, s.variable()))
		}
		// Other KNIGHT_ variables may be the gamemode's or a script's own.
		for _, sec := range sections {
			if key, ours := strings.CutPrefix(name, variablePrefix(sec.name)); ours {
				faults = append(faults, fmt.Errorf("unknown variable %q; did you mean %s?", name, meant(sec, key).variable()))
			}
		}
	}
	return errors.Join(faults...)
}

func (c *Config) loadFlags(flags map[string]string) error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		if s := find(name, (*setting).name); s == nil {
			s, _ = nearest(name, settings, (*setting).name)
			faults = append(faults, fmt.Errorf("command line: unknown setting %q; did you mean %s?", name, s.name()))
		} else if err := s.set(c, flags[name]); err != nil {
			faults = append(faults, fmt.Errorf("command line: %w", err))
		}
	}
	return errors.Join(faults...)
}

// meant guesses the setting behind an unknown key: a slip for a key of the
// same section, a key of another section, or else the least unlike.
func meant(in section, key string) *setting {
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
