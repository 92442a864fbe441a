package testrunner

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
)

const gamemodeKey = "server.gamemode"

// pickTests returns the test files to run. For a named gamemode, these are its own tests. If
// it has none, they are the tests outside other gamemodes' folders, and those that the path
// names. So one suite can run against another build of its gamemode.
func pickTests(o Options) ([]string, error) {
	root, named := cmp.Or(o.Path, "."), o.Settings.Flags[gamemodeKey]
	if named == "" {
		return findTests(root)
	}
	if _, err := os.Stat(named); err != nil {
		return nil, fmt.Errorf("there is no gamemode %s", named)
	}
	folder := gamemodeFolder(named)
	if o.Path == "" && !within(folder, ".") {
		if files, err := findTests(folder); err == nil {
			return files, nil
		}
	}
	files, err := findTests(root)
	if err != nil {
		return nil, err
	}
	unnamed := o.Settings
	unnamed.Flags = maps.Clone(unnamed.Flags)
	delete(unnamed.Flags, gamemodeKey)
	var own, others []string
	for _, file := range files {
		// A fault in the settings is reported when the test runs.
		cfg, _ := settingsFor(file, unnamed)
		nearest, _ := lookUpward(file)
		usual := gamemodeFolder(cmp.Or(nearest, cfg.Server.Gamemode, named))
		if within(usual, folder) && within(folder, usual) {
			own = append(own, file)
		} else if nearest == "" || within(root, nearest) {
			others = append(others, file)
		}
	}
	if own != nil {
		return own, nil
	}
	if others == nil {
		return nil, fmt.Errorf("no test of %s found in %s; the tests there are those of other gamemodes", named, root)
	}
	return others, nil
}

// gamemodeFolder gives the folder for a main.js or main.ts, and any other path as it is.
func gamemodeFolder(path string) string {
	if name := filepath.Base(path); name == "main.js" || name == "main.ts" {
		return filepath.Dir(path)
	}
	return path
}

// within reports whether path is dir, or lies in it.
func within(path, dir string) bool {
	outer, err := os.Stat(dir)
	if err != nil {
		return false
	}
	path, _ = filepath.Abs(path) // on failure nothing matches
	for ; ; path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, outer) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}
