package scripts

import (
	"fmt"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestAnIDOfNothingDetachesAnObject(t *testing.T) {
	h, ann := newPlayer(t, `CreateVehicle(411, 0, 0, 0, 0, 0, 0, -1); CreateObject(980, 1, 2, 3, 0, 0, 0); CreateObject(980, 0, 0, 0, 0, 0, 0);
		globalThis.still = [0, 0, 0, 0, 0, 0];`)
	h.Eval(`CreatePlayerObject(0, 980, 1, 2, 3, 0, 0, 0)`)
	for attach, none := range map[string]string{
		"AttachObjectToVehicle(1, 1":          "AttachObjectToVehicle(1, INVALID_VEHICLE_ID",
		"AttachObjectToObject(1, 2":           "AttachObjectToObject(1, INVALID_OBJECT_ID",
		"AttachObjectToPlayer(1, 0":           "AttachObjectToPlayer(1, INVALID_PLAYER_ID",
		"AttachPlayerObjectToVehicle(0, 3, 1": "AttachPlayerObjectToVehicle(0, 3, 0",
		"AttachPlayerObjectToPlayer(0, 3, 0":  "AttachPlayerObjectToPlayer(0, 3, -1",
	} {
		h.Expect(attach+", ...still)", "true")
		ann.Forget()
		h.Expect(none+", ...still)", "true")
		got := harness.Received[protocol.CreateObject](ann)
		if len(got) != 1 || got[0].ToVehicle != protocol.None || got[0].ToObject != protocol.None || got[0].Pos.Z != 3 {
			t.Errorf("%s: got %+v", none, got)
		}
		harness.Equal(t, harness.Received[protocol.AttachObjectToPlayer](ann))
	}
}

func TestWhatAPlayerWoreGoesAtASpawn(t *testing.T) {
	h, ann := newPlayer(t, `CreateObject(980, 1, 2, 3, 0, 0, 0); OnPlayerSpawn((id) => SetPlayerAttachedObject(id, 1, 331, 6));`)
	bob := h.Spawn("Bob", geom.Vec3{})
	const used = "[0, 1].map((slot) => IsPlayerAttachedObjectSlotUsed(0, slot))"
	h.Expect(`AttachObjectToPlayer(1, 0, 0, 0, 0, 0, 0, 0); SetPlayerAttachedObject(0, 0, 18645, 2); `+used, "[true,true]")
	ann.Send(&protocol.Death{Reason: 255, Killer: protocol.None})
	ann.Forget()
	bob.Forget()
	ann.Send(&protocol.Spawn{})
	h.Expect(used, "[false,true]")
	if first := harness.Received[protocol.SetAttachedObject](ann)[0]; first.Slot != 0 || first.Create {
		t.Errorf("got %+v", first)
	}
	ann.StandAt(geom.Vec3{})
	bob.StandAt(geom.Vec3{})
	if len(harness.Received[protocol.WorldPlayerAdd](bob)) != 1 || len(harness.Received[protocol.CreateObject](bob)) != 1 {
		t.Error("Bob did not get Ann's new body, and the object in its own place")
	}
	harness.Equal(t, harness.Received[protocol.AttachObjectToPlayer](bob))

	// As a database has an empty slot.
	for _, empty := range []string{"0, 0", "-1, -1", "0, 2", "331, 0"} {
		h.Expect(`SetPlayerAttachedObject(0, 1, 331, 6); SetPlayerAttachedObject(0, 1, `+empty+`); `+used, "[false,false]")
	}
}

func TestWhatAPlayerWoreGoesAtARestart(t *testing.T) {
	h, ann := newPlayer(t, "")
	h.Eval(`SetPlayerAttachedObject(0, 4, 331, 6)`)
	ann.Forget()
	h.Console("gmx")
	h.Net.Run(time.Second)
	harness.Equal(t, harness.Received[protocol.SetAttachedObject](ann), protocol.SetAttachedObject{Slot: 4})
}

func TestASkydiverLosesOnlyTheParachuteToATeleport(t *testing.T) {
	type given = protocol.GivePlayerWeapon
	for before, want := range map[string][]given{
		"": {{Weapon: 24, Ammo: 7}},
		"ResetPlayerWeapons(0); GivePlayerWeapon(0, 31, 9)": {{Weapon: 31, Ammo: 9}, {Weapon: 31, Ammo: 9}},
		"GivePlayerWeapon(0, 46, 1)":                        {{Weapon: 46, Ammo: 1}, {Weapon: 24, Ammo: 7}, {Weapon: 46, Ammo: 2}},
	} {
		h, ann := newPlayer(t, "")
		ann.Send(&protocol.WeaponsUpdate{Slots: []protocol.WeaponSlot{{Slot: 2, Weapon: 24, Ammo: 7}, {Slot: 11, Weapon: 46, Ammo: 1}}})
		h.Eval(`SetPlayerPos(0, 0, 0, 900)`)
		harness.Equal(t, harness.Received[protocol.ResetPlayerWeapons](ann))
		ann.Send(&protocol.OnFootSync{Pos: geom.Vec3{Z: 800}, Health: 100, Weapon: 46, Animation: 959})
		h.Expect(before+`; SetPlayerPos(0, 0, 0, 3); SetPlayerPosFindZ(0, 0, 0, 3)`, "true")
		harness.Equal(t, harness.Received[given](ann), want...)
		if len(harness.Received[protocol.ResetPlayerWeapons](ann)) == 0 {
			t.Errorf("%s: the parachute was not taken", before)
		}
	}
}

func TestWeaponsArePutAwayWhereTheyMayNotBe(t *testing.T) {
	h, ann := newPlayer(t, `CreateVehicle(520, 0, 0, 0, 0, 0, 0, -1)`)
	putAway := func(sync protocol.Message, want int) {
		t.Helper()
		ann.Forget()
		ann.Send(sync)
		if got := len(harness.Received[protocol.SetArmedWeapon](ann)); got != want {
			t.Errorf("%+v: told %d times, want %d", sync, got, want)
		}
	}
	armed := &protocol.OnFootSync{Health: 100, Weapon: 34}
	ann.Send(&protocol.InteriorChanged{Interior: 3})
	putAway(armed, 0)
	h.Eval("AllowInteriorWeapons(false)")
	putAway(armed, 1)
	putAway(&protocol.OnFootSync{Health: 100}, 0)
	ann.Send(&protocol.InteriorChanged{})
	putAway(armed, 0)

	h.Expect("PutPlayerInVehicle(0, 1, 0)", "true")
	putAway(&protocol.DriverSync{Vehicle: 1, Health: 100, VehicleHealth: 1000, Weapon: 24}, 0)
	putAway(&protocol.DriverSync{Vehicle: 1, Health: 100, VehicleHealth: 1000, Weapon: 34}, 1)
}

func TestACrouchingPlayerStandsUpForANewSkin(t *testing.T) {
	h, ann := newPlayer(t, "")
	ann.Send(&protocol.OnFootSync{Health: 100, SpecialAction: 1})
	h.Expect("SetPlayerSkin(0, 7)", "true")
	harness.Equal(t, harness.Received[protocol.ClearAnimations](ann), protocol.ClearAnimations{})
}

func TestASkinThatFollowsAnOrderToSpawnLasts(t *testing.T) {
	for code, want := range map[string]int32{
		`SpawnPlayer(0); SetPlayerSkin(0, 29)`:                                                    29,
		`TogglePlayerSpectating(0, true); TogglePlayerSpectating(0, false); SetPlayerSkin(0, 29)`: 29,
		`SetPlayerSkin(0, 29); TogglePlayerSpectating(0, true); TogglePlayerSpectating(0, false)`: 7,
	} {
		h, ann := newPlayer(t, `AddPlayerClass(7, 0, 0, 0, 0)`)
		h.Expect(code, "true")
		ann.Send(&protocol.Spawn{})
		h.Expect("GetPlayerSkin(0)", fmt.Sprint(want))
		told := harness.Received[protocol.SetPlayerSkin](ann)
		harness.Equal(t, told[len(told)-1:], protocol.SetPlayerSkin{Skin: want})
	}
}
