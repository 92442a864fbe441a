package simulation

// Invariant: nothing of a player outlives him.

import (
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"knight/internal/dev/harness"
	"knight/internal/modchan"
	"knight/internal/samp/raknet"
	"knight/internal/world/player"
)

// ghost names an object of a player's, for as long as anything points to it.
type ghost func() string

func haunt[T any](what string, p *T) ghost {
	pointer := weak.Make(p)
	return func() string {
		if pointer.Value() == nil {
			return ""
		}
		return what
	}
}

// watchForGhosts asks the collector, which sees into closures and the script's runtime too.
func watchForGhosts(h *harness.Harness) (check func() []string) {
	var ghosts []ghost
	h.World.Players.Joined.Listen(func(p *player.Player) {
		ghosts = append(ghosts, haunt("the player "+p.Name, p), haunt("the connection of "+p.Name, p.Conn.(*raknet.Conn)))
	})
	h.Mods.Channel.Started.Listen(func(m *modchan.Mod) { ghosts = append(ghosts, haunt("a mod of "+m.Player.Name, m)) })
	return func() []string {
		found := h.Leftovers()
		// The watchdog of a version that has ended holds it until its goroutine has run.
		for try := range 12 {
			runtime.GC()
			if ghosts = slices.DeleteFunc(ghosts, func(g ghost) bool { return g() == "" }); len(ghosts) == 0 {
				break
			}
			time.Sleep(time.Millisecond << try)
		}
		for _, ghost := range ghosts {
			found = append(found, ghost())
		}
		runtime.KeepAlive(h)
		return found
	}
}

func (g *game) checkNothingIsLeft() {
	if found := g.ghosts(); len(found) > 0 {
		g.failf("everyone has left, and the server still holds %q", found)
	}
	g.atMost("bytes in the blobs of nobody", g.Mods.Blobs.Memory(), 0)
}

func TestLateCodeNamesAPlayerWithoutKeepingHim(t *testing.T) {
	h := harness.New(t, `
		OnPlayerConnect(async () => {
		  setTimeout(() => { throw new Error("from a timer"); }, 300_000);
		  await new Promise((wake) => setTimeout(wake, 300_000));
		  throw new Error("after an await");
		});`)
	h.AllowErrors()
	ghosts := watchForGhosts(h)
	h.Join("Visitor").Close()
	h.Net.Run(2 * time.Minute)
	harness.Equal(t, ghosts())

	h.Net.Run(4 * time.Minute)
	h.ExpectLogged(1, " ERR ", "from a timer", "player=0 name=Visitor")
	h.ExpectLogged(1, " ERR ", "after an await", "player=0 name=Visitor")
}
