package mods

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
)

// startForLua also looks at the files that only Lua reads, so that the test cache notices their changes.
func startForLua(t *testing.T) {
	t.Helper()
	needLuaJIT(t)
	for _, dir := range []string{"../../mods", "../../gamemodes", "../../docs/mods", "../../docs/reference/details"} {
		harness.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		}))
	}
}

func TestMoonLoaderOffline(t *testing.T) {
	startForLua(t)
	t.Run("vectors", func(t *testing.T) { runLua(t, "vectors_test.lua") })
	t.Run("guards", func(t *testing.T) { runLua(t, "guards_test.lua") })
}

func TestMoonLoaderOnline(t *testing.T) {
	startForLua(t)
	play := func(t *testing.T, file string, flags []string, args ...string) {
		server := knightd.Serve(t, t.TempDir(), flags...)
		defer func() {
			if log := server.Printed(); t.Failed() || strings.Contains(log, "ERR") {
				t.Errorf("the server's log:\n%s", log)
			}
		}()
		runLua(t, file, append([]string{server.Port()}, args...)...)
	}
	gamemode := func(path string) []string {
		path, err := filepath.Abs(path)
		harness.Must(t, err)
		return []string{"-gamemode", path}
	}

	t.Run("raw", func(t *testing.T) { play(t, "raw_test.lua", nil) })
	t.Run("inventory", func(t *testing.T) { play(t, "inventory_test.lua", gamemode("../../gamemodes/inventory")) })
	t.Run("channel", func(t *testing.T) {
		dir := t.TempDir()
		harness.Must(t, os.CopyFS(dir, os.DirFS("testdata/moonloader")))
		knightd.Run(t, dir, "gen", "-lang", "lua", "-gamemode", dir, "-out", dir).ExpectExit(0)
		play(t, "channel_test.lua", gamemode(dir), dir)
	})
}
