package testrunner

import (
	"cmp"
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

func findTests(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, fmt.Errorf("there is no test file or folder %s", root)
	}
	start := root
	if info.IsDir() {
		// The separator makes the walk follow a root that is a link.
		start += string(filepath.Separator)
	}
	var files []string
	err = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && path != start && (name == "node_modules" || name == "testdata" || name[0] == '.') {
			return filepath.SkipDir
		}
		if !entry.IsDir() && isTest(name) && name[0] != '.' {
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("no test found in %s; a test file is named *.test.js or *.test.ts", root)
	}
	return files, err
}

func holds(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// lookUpward goes from a test file as far as the first config.toml. It returns that
// file, and the folder of the first gamemode on the way. Either may be "".
func lookUpward(file string) (gamemode, settings string) {
	for dir := filepath.Dir(file); ; dir = filepath.Join(dir, "..") {
		if gamemode == "" && holds(dir, "main.js", "main.ts") {
			gamemode = dir
		}
		if holds(dir, "config.toml") {
			return gamemode, filepath.Join(dir, "config.toml")
		}
		if abs, err := filepath.Abs(dir); err != nil || abs == filepath.Dir(abs) {
			return gamemode, ""
		}
	}
}

// settingsFor uses the settings and gamemode nearest to a test file, unless others are named.
func settingsFor(file string, sources Settings) (config.Config, error) {
	gamemode, settings := lookUpward(file)
	sources.File = cmp.Or(sources.File, settings)
	sources.Flags = maps.Collect(maps.All(sources.Flags))
	// A script's own tests run beside the built-in gamemode, unless another is named.
	if cfg, err := config.Load(config.Sources(sources)); err == nil {
		if script := scriptOf(file, gamemode, cfg); script != "" {
			addScript(&cfg, script)
			cfg.Server.Gamemode = sources.Flags[gamemodeKey]
			return cfg, nil
		}
	}
	if gamemode != "" && sources.Flags[gamemodeKey] == "" {
		sources.Flags[gamemodeKey] = gamemode
	}
	cfg, err := config.Load(config.Sources(sources))
	if err == nil && cfg.Server.Gamemode == "" {
		err = fmt.Errorf("no gamemode to test: no main.js or main.ts lies beside or above %s; name one with -gamemode", file)
	}
	return cfg, err
}
