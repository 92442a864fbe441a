package testrunner

import (
	"os"
	"path/filepath"
	"slices"

	"knight/internal/config"
)

func samePlace(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// scriptOf returns the script that a test file belongs to, or "" if it tests a gamemode.
// nearest is the folder of the main file that lies beside or above the test, or "".
func scriptOf(file, nearest string, cfg config.Config) string {
	candidates := []string{nearest}
	// The test of event.ts is event.test.ts.
	stem := file[:len(file)-len(".test.js")]
	if filepath.Base(stem) != "main" {
		candidates = []string{stem + ".ts", stem + ".js", nearest}
	}
	for _, path := range candidates {
		is := func(other string) bool { return samePlace(path, gamemodeFolder(other)) }
		_, missing := os.Stat(path)
		inFolder := missing == nil && cfg.File != "" && samePlace(filepath.Join(path, ".."), cfg.ScriptsFolder())
		if (inFolder || slices.ContainsFunc(cfg.Server.Scripts, is)) && !is(cfg.Server.Gamemode) {
			return path
		}
	}
	return ""
}

// addScript makes the script one of server.scripts, if it is not yet.
func addScript(cfg *config.Config, path string) {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs // "." does not give the script's name
	}
	if !slices.ContainsFunc(cfg.Server.Scripts, func(other string) bool { return samePlace(path, gamemodeFolder(other)) }) {
		cfg.Server.Scripts = append(cfg.Server.Scripts, path)
	}
}
