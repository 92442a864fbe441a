package weapon_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
)

const pistol, parachute = 24, 46

func TestAmmunitionStopsAtItsLimits(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for ammo, want := range map[int32]uint16{-1: 0, 65535: 65535, 99999: 65535} {
		g.Weapons.SetAmmo(ann.Player, pistol, ammo)
		wt.Equal(t, wt.Last[protocol.SetWeaponAmmo](ann).Ammo, want)
	}
}

func TestEndingASkydiveTakesOnlyTheOldParachute(t *testing.T) {
	gun, chute := protocol.GivePlayerWeapon{Weapon: pistol, Ammo: 7}, protocol.GivePlayerWeapon{Weapon: parachute, Ammo: 1}
	for _, c := range []struct {
		animation uint16
		newChute  bool
		want      []protocol.GivePlayerWeapon
	}{{0, false, nil}, {958, false, []protocol.GivePlayerWeapon{gun}}, {958, true, []protocol.GivePlayerWeapon{gun, {Weapon: parachute, Ammo: 2}}}} {
		g := wt.New(t)
		ann := g.Spawn(0)
		ann.Do(&protocol.WeaponsUpdate{Slots: []protocol.WeaponSlot{{Slot: 2, Weapon: pistol, Ammo: 7}, {Slot: 11, Weapon: parachute, Ammo: 1}}})
		ann.Do(&protocol.OnFootSync{Animation: c.animation})
		if c.newChute {
			g.Weapons.Give(ann.Player, parachute, 1)
			wt.Equal(t, wt.Last[protocol.GivePlayerWeapon](ann), chute)
		}
		g.Weapons.EndSkydive(ann.Player)
		wt.Equal(t, wt.Take[protocol.GivePlayerWeapon](ann), c.want)
	}
}

func TestAWeaponIsPutAwayWhereItIsForbidden(t *testing.T) {
	for _, c := range []struct {
		allowed  bool
		interior uint8
		want     string
	}{{true, 5, ""}, {false, 0, ""}, {false, 5, "SetArmedWeapon"}} {
		g := wt.New(t)
		ann := g.Spawn(0)
		g.ServerVars.Game.InteriorWeapons = c.allowed
		ann.Do(&protocol.InteriorChanged{Interior: c.interior})
		ann.Do(&protocol.OnFootSync{Weapon: pistol})
		ann.ExpectRPCs(c.want)
	}
}
