package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"knight/internal/harness"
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
