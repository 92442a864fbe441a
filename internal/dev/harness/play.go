package harness

import (
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// Spawn joins a bot and has it stand at pos.
func (h *Harness) Spawn(name string, pos geom.Vec3) *Bot {
	h.t.Helper()
	b := h.Join(name)
	h.Do(b.Spawn(0))
	b.StandAt(pos)
	return b
}

// StandAt waits until streaming is due, and sends one on-foot sync from pos.
// After it the bot has been told of all that is in sight there.
func (b *Bot) StandAt(pos geom.Vec3) {
	b.h.t.Helper()
	b.h.Net.Run(b.h.World.Config.Game.StreamInterval)
	b.Send(&protocol.OnFootSync{Pos: pos, Rot: geom.Quat{W: 1}, Health: 100})
}
