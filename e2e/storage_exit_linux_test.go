package e2e

import (
	"syscall"
	"testing"

	"knight/internal/dev/harness"
)

func TestAStopThatLosesASaveExitsWith1(t *testing.T) {
	t.Parallel()
	dir := wireFolder(t, map[string]string{"main.js": `system.stop(() => { Files.write("a", ""); Files.write("a/b", ""); });`})
	p := wireBuild(t).knightd(t, dir, "-gamemode", "main.js")
	p.port()
	harness.Must(t, p.cmd.Process.Signal(syscall.SIGTERM))
	p.expectExit(1, "saves were lost at this stop", "lost=1")
}
