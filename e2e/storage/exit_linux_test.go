package storage

import (
	"syscall"
	"testing"

	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

func TestAStopThatLosesASaveExitsWith1(t *testing.T) {
	t.Parallel()
	// The second write fails on the disk, and the third is refused before it begins.
	dir := testfile.Folder(t, map[string]string{"main.js": `system.stop(() => { Files.write("a", ""); Files.write("a/b", ""); Files.write("a:b", ""); });`})
	p := knightd.Serve(t, dir, "-gamemode", "main.js")
	p.Port()
	p.Signal(syscall.SIGTERM)
	p.ExpectExit(1, "saves were lost at this stop", "lost=2")
}
