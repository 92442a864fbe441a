package testrunner

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"knight/internal/config"
)

func isTest(path string) bool {
	return strings.HasSuffix(path, ".test.js") || strings.HasSuffix(path, ".test.ts")
}

func findTests(paths []string) ([]string, error) {
	var files []string
	for _, root := range paths {
		if _, err := os.Stat(root); err != nil {
			return nil, fmt.Errorf("there is no test file or folder %s", root)
		}
		// The separator makes the walk follow a root that is a link to a folder.
		if !isTest(root) {
			root += string(filepath.Separator)
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			name := entry.Name()
			if entry.IsDir() && path != root && (name == "node_modules" || name == "testdata" || name[0] == '.') {
				return filepath.SkipDir
			}
			if !entry.IsDir() && isTest(name) && name[0] != '.' && !slices.Contains(files, path) {
				files = append(files, path)
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%w; a test file is named *.test.js or *.test.ts", err)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no test found: there is no *.test.js or *.test.ts in %s", strings.Join(paths, ", "))
	}
	return files, nil
}

func holds(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// settingsFor looks upward from a test file, as far as the first config.toml.
// A gamemode that it meets on the way is the one under test.
func settingsFor(file string, sources config.Sources) (config.Config, error) {
	const gamemodeKey = "server.gamemode"
	sources.Flags = maps.Collect(maps.All(sources.Flags))
	for dir := filepath.Dir(file); ; dir = filepath.Join(dir, "..") {
		if sources.Flags[gamemodeKey] == "" && holds(dir, "main.js", "main.ts") {
			sources.Flags[gamemodeKey] = dir
		}
		if holds(dir, "config.toml") {
			if sources.File == "" {
				sources.File = filepath.Join(dir, "config.toml")
			}
			break
		}
		if abs, err := filepath.Abs(dir); err != nil || abs == filepath.Dir(abs) {
			break
		}
	}
	cfg, err := config.Load(sources)
	if err == nil && cfg.Server.Gamemode == "" {
		err = fmt.Errorf("no gamemode to test: no main.js or main.ts lies beside or above %s; name one with -gamemode", file)
	}
	return cfg, err
}
