package avatar

import (
	"knight/internal/samp/geom"
	"knight/internal/world/player"
)

// Controls are the keys and the stick, as scripts see them.
type Controls struct{ Keys, UpDown, LeftRight int }

// ControlsOf reads the fields that all movement syncs share.
func ControlsOf(keys uint16, extraKey uint8, upDown, leftRight int16) Controls {
	c := Controls{Keys: int(keys), UpDown: int(upDown), LeftRight: int(leftRight)}
	if extraKey != 0 {
		c.Keys |= 1 << (15 + extraKey)
	}
	return c
}

// ValidPosition reports whether something can be at pos without crashing clients.
func ValidPosition(pos geom.Vec3) bool {
	const edge = 20_000
	return max(pos.X, pos.Y) < edge && min(pos.X, pos.Y) > -edge && pos.Z > -1000 && pos.Z < 200_000
}

// Report takes in a movement sync that has passed every check and whose other
// values are stored. It raises the events in the order that gamemodes expect,
// and reports whether the sync is to be relayed.
func (a *Avatars) Report(p *player.Player, state State, pos geom.Vec3, controls Controls) bool {
	v := a.Of(p)
	old := v.Controls.Keys
	v.Move(pos)
	v.Controls = controls
	if controls.Keys != old {
		for fn := range a.KeysChanged.All() {
			fn(p, controls.Keys, old)
		}
	}
	if v.Spectator && state != Spectating {
		return false
	}
	a.SetState(p, state)
	a.streamer.Update(p, v.Pos(), v.World)
	for fn := range a.Moved.All() {
		fn(p)
	}
	for allows := range a.Updated.All() {
		if !allows(p) {
			return false
		}
	}
	return !v.Spectator
}
