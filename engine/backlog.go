package engine

import (
	"slices"
	"time"

	"knight/internal/machine"
	"knight/internal/samp/raknet"
)

// longestRest bounds the game's wait for one flooded connection.
const longestRest = time.Second

// flooded slows the game down to what a player can receive, and lets the script that sends too
// much be stopped. No message is lost, and nobody is dropped.
func (e *Engine) flooded(c *raknet.Conn, flood raknet.Flood) {
	w, p := e.world, sessionOf(c).player
	if p == nil {
		return
	}
	now := w.Env.Now()
	if until := machine.Earliest(flood.Until, now.Add(longestRest)); until.After(e.restUntil) {
		e.restUntil = until
	}
	if ok, _ := e.floodLog.Allow(now); ok {
		w.Log.Warn("the game is slowed down, because it sends more than a player can receive", "player", p.ID, "name", p.Name)
	}
	if flood.Runaway {
		for fn := range w.Players.Flooded.All() {
			fn(p)
		}
	}
}

// resumeCaughtUp queues again the sessions whose send queue has become short enough.
func (e *Engine) resumeCaughtUp() {
	e.behind = slices.DeleteFunc(e.behind, func(s *session) bool {
		if s.conn.Behind() {
			return false
		}
		e.ready.push(s)
		return true
	})
}
