package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
)

// moonStart also looks at what only other processes read, for the sake of the test cache.
func moonStart(t *testing.T) {
	t.Helper()
	moonNeedLuaJIT(t)
	for _, dir := range []string{"../mods", "../gamemodes", "../docs/mods"} {
		harness.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		}))
	}
}

func TestMoonLoaderOffline(t *testing.T) {
	moonStart(t)
	t.Run("vectors", func(t *testing.T) { moonRun(t, "vectors_test.lua") })
	t.Run("guards", func(t *testing.T) { moonRun(t, "guards_test.lua") })
}

func TestMoonLoaderOnline(t *testing.T) {
	moonStart(t)
	commands := wireBuild(t)
	play := func(t *testing.T, file string, flags []string, args ...string) {
		server := commands.knightd(t, t.TempDir(), flags...)
		defer func() {
			if log := server.printed(); t.Failed() || strings.Contains(log, "ERR") {
				t.Errorf("the server's log:\n%s", log)
			}
		}()
		moonRun(t, file, append([]string{server.port()}, args...)...)
	}
	gamemode := func(path string) []string {
		path, err := filepath.Abs(path)
		harness.Must(t, err)
		return []string{"-gamemode", path}
	}

	t.Run("raw", func(t *testing.T) { play(t, "raw_test.lua", nil) })
	t.Run("inventory", func(t *testing.T) { play(t, "inventory_test.lua", gamemode("../gamemodes/inventory")) })
	t.Run("channel", func(t *testing.T) {
		dir := t.TempDir()
		harness.Must(t, os.CopyFS(dir, os.DirFS("testdata/moonloader")))
		commands.start(t, dir, "knightd", "gen", "-lang", "lua", "-gamemode", dir, "-out", dir).expectExit(0)
		play(t, "channel_test.lua", gamemode(dir), dir)
	})
}
