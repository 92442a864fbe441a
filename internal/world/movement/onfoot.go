// Package movement takes in the sync of players who are not in a vehicle.
package movement

import (
	"knight/internal/gamedata"
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/relay"
)

// Movement checks that sync, stores it and relays it.
type Movement struct {
	avatars *avatar.Avatars
	relay   *relay.Relay
	out     protocol.RelayedOnFootSync
}

// New starts to handle it.
func New(players *player.Roster, avatars *avatar.Avatars, r *relay.Relay) *Movement {
	m := &Movement{avatars: avatars, relay: r}
	player.Handle(players, m.onFoot)
	return m
}

func (m *Movement) onFoot(p *player.Player, sync *protocol.OnFootSync) player.Rejection {
	if !avatar.ValidPosition(sync.Pos) || !avatar.ValidVelocity(sync.Velocity) ||
		!avatar.ValidStick(sync.UpDown, sync.LeftRight) || !gamedata.ValidWeapon(int(sync.Weapon)) {
		return player.OutOfRange
	}
	v := m.avatars.Of(p)
	if !v.State.Alive() {
		return player.NotAllowed
	}
	sync.Rot = sync.Rot.Normalised()
	v.Rot, v.Velocity, v.Weapon = sync.Rot, sync.Velocity, sync.Weapon
	v.Health, v.Armour = float32(sync.Health), float32(sync.Armour)
	if m.avatars.Report(p, avatar.OnFoot, sync.Pos, avatar.ControlsOf(sync.Keys, sync.ExtraKey, sync.UpDown, sync.LeftRight)) {
		m.out = protocol.RelayedOnFootSync{Player: p.Wire(), OnFootSync: *sync}
		m.relay.Latest(p, relay.Movement, &m.out)
	}
	return player.Accepted
}
