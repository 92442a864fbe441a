package operator

import (
	"slices"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/world"
)

func TestPhasesOfAReloadARestartAndAStop(t *testing.T) {
	h := harness.New(t, "system.start(() => new Promise((resolve) => setTimeout(resolve, 20)));")
	h.Join("Ann")
	// expect runs begin on the loop, and notes each phase until the last one is reached.
	expect := func(what string, begin func(), want ...world.Phase) {
		t.Helper()
		var seen []world.Phase
		h.Machine.Post(func() {
			seen = append(seen, h.World.Phase)
			begin()
			seen = append(seen, h.World.Phase)
		})
		h.Until(what, func() bool {
			if seen != nil {
				seen = slices.Compact(append(seen, h.World.Phase))
			}
			return len(seen) > 1 && h.World.Phase == want[len(want)-1]
		})
		if !slices.Equal(seen, want) {
			t.Errorf("%s went through %v, want %v", what, seen, want)
		}
	}
	expect("a reload", h.Host.Reload, world.Playing, world.Preparing, world.Loading, world.Playing)
	expect("a restart", h.Host.Restart, world.Playing, world.PreparingRestart, world.Restarting, world.Playing)
	expect("a stop", func() { h.Host.Stop(func() {}) }, world.Playing, world.Stopping)
}
