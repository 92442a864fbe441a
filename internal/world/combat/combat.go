// Package combat takes in what clients report of weapons, shots and damage.
// Each client lowers its own health; the server checks, tells and relays.
package combat

import (
	"knight/internal/event"
	"knight/internal/gamedata"
	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/internal/world/relay"
	"knight/internal/world/settings"
	"knight/internal/world/vehicle"
)

// shotsPerSecond is twice what a minigun fires.
const shotsPerSecond = 100

// Combat has every player's arms.
type Combat struct {
	// Shot may refuse a bullet, which then hurts nobody.
	Shot event.List[func(p *player.Player, weapon, hitKind uint8, hitID int, offset geom.Vec3) bool]
	// Took has a nil other if no player did it.
	Took, Gave event.List[func(p, other *player.Player, amount float32, weapon, bodyPart int)]

	avatars  *avatar.Avatars
	vehicles *vehicle.Vehicles
	objects  *object.Objects
	settings *settings.Settings
	relay    *relay.Relay
	arms     player.Table[Arms]
	shots    *player.Budget
	out      protocol.RelayedBulletSync
}

// Arms are what one client last reported.
type Arms struct {
	Slots [gamedata.WeaponSlots]protocol.WeaponSlot
	// The targets are unchecked ids.
	TargetPlayer, TargetActor uint16
	ShotOrigin, ShotHit       geom.Vec3
}

// New starts to handle it.
func New(players *player.Roster, avatars *avatar.Avatars, vehicles *vehicle.Vehicles, objects *object.Objects,
	s *settings.Settings, r *relay.Relay,
) *Combat {
	c := &Combat{
		avatars: avatars, vehicles: vehicles, objects: objects, settings: s, relay: r,
		arms: player.NewTable[Arms](players), shots: player.NewBudget(players, shotsPerSecond),
	}
	players.Joined.Listen(func(p *player.Player) {
		*c.Of(p) = Arms{TargetPlayer: protocol.None, TargetActor: protocol.None}
	})
	player.Handle(players, c.update)
	player.Handle(players, c.shoot)
	player.Handle(players, c.damage)
	return c
}

// Of returns a player's arms.
func (c *Combat) Of(p *player.Player) *Arms { return c.arms.Of(p) }

// Ammo is what he has for the weapon in his hand.
func (c *Combat) Ammo(p *player.Player) int {
	weapon := c.avatars.Of(p).Weapon
	slot, _ := gamedata.WeaponSlot(int(weapon))
	if held := c.Of(p).Slots[slot]; held.Weapon == weapon {
		return int(held.Ammo)
	}
	return 0
}

func (c *Combat) update(p *player.Player, m *protocol.WeaponsUpdate) player.Rejection {
	for _, s := range m.Slots {
		home, ok := gamedata.WeaponSlot(int(s.Weapon))
		if empty := s.Weapon == 0; !ok || s.Slot >= gamedata.WeaponSlots || (!empty && home != int(s.Slot)) {
			return player.OutOfRange
		}
	}
	arms := c.Of(p)
	arms.TargetPlayer, arms.TargetActor = m.TargetPlayer, m.TargetActor
	for _, s := range m.Slots {
		arms.Slots[s.Slot] = s
	}
	return player.Accepted
}
