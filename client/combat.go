package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"knight/internal/samp/gamedata"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

const (
	noTeam     = 255
	noCause    = 255
	hitPlayer  = 1
	torso      = 3
	deathScene = 3 * time.Second
)

// Shoot fires once at a player in sight, and hits. It uses the gun in the
// bot's hand, or else draws one. A bot that is hit takes the weapon's damage,
// unless both are of one team, and may die of it.
func (b *Bot) Shoot(player int) error {
	return b.play(func() error {
		self, target := &b.body, b.scene.players[uint16(player)]
		if target == nil || target.ID != player {
			return fmt.Errorf("player %d is not in the bot's sight", player)
		}
		loaded := func(weapon int) bool { return gamedata.FiresBullets(weapon) && self.ammo(weapon) > 0 }
		if !loaded(self.Weapon) {
			i := slices.IndexFunc(self.slots[:], func(s protocol.WeaponSlot) bool { return loaded(int(s.Weapon)) })
			if i < 0 {
				return errors.New("the bot has no loaded gun")
			}
			self.Weapon = int(self.slots[i].Weapon)
		}
		b.sync(b.link.Now(), protocol.Ordered)
		b.send(&protocol.BulletSync{
			HitKind: hitPlayer, HitID: uint16(player), Weapon: uint8(self.Weapon),
			Origin: geom.Vec3(self.Pos), HitPos: geom.Vec3(target.Pos),
		})
		b.send(&protocol.Damage{Player: uint16(player), Amount: gamedata.ShotDamage(self.Weapon), Weapon: uint32(self.Weapon), BodyPart: torso})
		b.setAmmo(self.Weapon, self.ammo(self.Weapon)-1)
		return nil
	})
}

func (b *Bot) takeShot(m *protocol.RelayedBulletSync) {
	self, shooter := &b.body, b.scene.players[m.Player]
	if b.options.Passive || !self.Spawned || shooter == nil || m.HitKind != hitPlayer || int(m.HitID) != b.id {
		return
	}
	damage := gamedata.ShotDamage(int(m.Weapon))
	b.send(&protocol.Damage{Taken: true, Player: m.Player, Amount: damage, Weapon: uint32(m.Weapon), BodyPart: torso})
	if self.Team != noTeam && self.Team == shooter.Team {
		return
	}
	absorbed := min(damage, self.Armour)
	self.Armour -= absorbed
	self.Health -= damage - absorbed
	self.nextSync = time.Time{}
	if self.Health <= 0 {
		b.die(m.Player, m.Weapon)
	}
}

// Die makes the bot die, with no cause. As in the game, it respawns a little later.
func (b *Bot) Die() error { return b.DieOf(noCause) }

// DieOf is Die with a reason: a weapon, or any other number. A bot with a
// [Game] can die while spectating too, which ends the spectating.
func (b *Bot) DieOf(reason uint8) error {
	return b.try(func() error {
		if b.body.hidden && b.options.Game != "" {
			b.spawn()
		}
		if !b.body.Spawned {
			return ErrNotSpawned
		}
		b.becomeDead(protocol.None, reason)
		return nil
	})
}

func (b *Bot) die(killer uint16, reason uint8) {
	if b.body.Spawned && !b.options.Passive {
		b.becomeDead(killer, reason)
	}
}

func (b *Bot) becomeDead(killer uint16, reason uint8) {
	self := &b.body
	b.place(geom.Vec3(self.Pos))
	self.Health, self.Spawned, self.Dead, self.nextSync = 0, false, true, b.link.Now().Add(deathScene)
	b.send(&protocol.Death{Killer: killer, Reason: reason})
	b.emit(Died{Killer: int(killer), Reason: int(reason)})
}
