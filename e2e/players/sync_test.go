package players

import (
	"fmt"
	"math"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestPlayerSyncIsStoredAndRelayed(t *testing.T) {
	s := newScene(t, "")
	sync := &protocol.OnFootSync{
		LeftRight: -128, UpDown: 128, Keys: 40, ExtraKey: 2, Pos: at(3, 4, 12), Rot: geom.Quat{Z: -7},
		Health: 70, Armour: 14, Weapon: 30, SpecialAction: 21, Velocity: geom.Vec3{X: 0.5}, Animation: 1189, AnimationFlags: 4,
	}
	s.ann.Send(sync)
	s.heard("KeyStateChange(0,131112,0)")
	s.Expect(`[GetPlayerKeys, GetPlayerFacingAngle, GetPlayerHealth, GetPlayerArmour, GetPlayerWeapon, GetPlayerSpecialAction,
		GetPlayerVelocity, GetPlayerAnimationIndex, GetPlayerState].map(get => get(0))`,
		`[{"keys":131112,"updown":128,"leftright":-128},180,70,14,30,21,{"x":0.5,"y":0,"z":0},1189,1]`)
	s.Expect(`[GetPlayerDistanceFromPoint(0, 0, 0, 0), IsPlayerInRangeOfPoint(0, 13, 0, 0, 0), IsPlayerInRangeOfPoint(0, 12.9, 0, 0, 0)]`, "[13,true,false]")
	got := harness.Last[protocol.RelayedOnFootSync](t, s.bob).OnFootSync
	got.Velocity = sync.Velocity
	if got.Rot.Z == -1 {
		got.Rot.Z = -7
	}
	if got != *sync {
		t.Errorf("Bob got %+v", got)
	}

	s.Eval(`refuse.Update = true`)
	s.forget()
	s.ann.Send(onFoot(func(m *protocol.OnFootSync) { m.Health = 9 }))
	s.Expect(`GetPlayerHealth(0)`, "9")
	harness.Equal(t, harness.Received[protocol.RelayedOnFootSync](s.bob))
}

func TestPlayerSyncOutOfRangeChangesNothing(t *testing.T) {
	s := newScene(t, "")
	for _, m := range []*protocol.OnFootSync{
		{Pos: geom.Vec3{X: 20000}}, {Pos: geom.Vec3{Z: -1000}},
	} {
		s.rejects(s.ann, m, player.OutOfRange)
	}
	s.rejects(s.ann, &protocol.OnFootSync{Pos: geom.Vec3{X: float32(math.NaN())}}, player.NotFinite)
	s.Expect(`[GetPlayerPos(0).x, GetPlayerHealth(0), GetPlayerWeapon(0)]`, "[10,100,0]")
}

func TestPlayerSyncIsMadeSafeForViewers(t *testing.T) {
	s := newScene(t, `CreateVehicle(411, 0, 0, 0, 0, 1, 1, -1); CreateVehicle(411, 900, 0, 0, 0, 1, 1, -1); CreateObject(1337, 0, 0, 0, 0, 0, 0)`)
	s.Eval(`CreatePlayerObject(0, 1337, 0, 0, 0, 0, 0, 0)`)
	type sync = protocol.OnFootSync
	const none = "[65535,65535]"
	near := geom.Vec3{Z: 2}
	check := func(sent, want sync, surfing string) {
		t.Helper()
		s.bob.Forget()
		s.ann.Send(&sent)
		want.Rot.W = 1
		if got := harness.Last[protocol.RelayedOnFootSync](t, s.bob).OnFootSync; got != want {
			t.Errorf("\nsent %+v\n got %+v", sent, got)
		}
		s.Expect(`[GetPlayerSurfingVehicleID(0), GetPlayerSurfingObjectID(0)]`, surfing)
	}
	check(sync{Weapon: 44, Keys: 132}, sync{Weapon: 44, Keys: 128}, none)
	check(sync{Weapon: 45, Keys: 132}, sync{Weapon: 45, Keys: 128}, none)
	check(sync{Weapon: 40, Keys: 132}, sync{Weapon: 40, Keys: 4}, none)
	check(sync{Animation: 1813, AnimationFlags: 1, SpecialAction: 99}, sync{}, none)
	check(sync{SurfID: 1, SurfOffset: near}, sync{SurfID: 1, SurfOffset: near}, "[1,65535]")
	check(sync{SurfID: 2001, SurfOffset: near}, sync{SurfID: 2001, SurfOffset: near}, "[65535,1]")
	check(sync{SurfID: 1, SurfOffset: geom.Vec3{Z: 50}}, sync{}, "[1,65535]")
	check(sync{SurfID: 2001, SurfOffset: geom.Vec3{Z: 1e30}}, sync{}, "[65535,1]")
	for _, id := range []uint16{2, 3, 2002, 2003, protocol.None} {
		check(sync{SurfID: id, SurfOffset: near}, sync{}, none)
	}
	s.Eval(`TogglePlayerControllable(0, false)`)
	check(sync{Keys: 4, UpDown: 9, LeftRight: 9}, sync{}, none)
	s.Expect(`GetPlayerKeys(0).keys`, "4")
}

func TestPlayerWorldsSeparateAndInteriorsDoNot(t *testing.T) {
	s := newScene(t, "")
	s.ann.Send(&protocol.InteriorChanged{Interior: 6})
	s.ann.Send(&protocol.InteriorChanged{Interior: 6})
	s.bob.StandAt(geom.Vec3{})
	s.heard("InteriorChange(0,6,0)")
	s.Expect(`[GetPlayerInterior(0), IsPlayerStreamedIn(0, 1)]`, "[6,true]")

	s.Expect(`SetPlayerVirtualWorld(1, -70000); GetPlayerVirtualWorld(1)`, "-70000")
	s.bob.Send(&protocol.OnFootSync{}) // long before Bob's next streaming update is due
	s.heard("StreamOut(0,1)")
	s.Expect(`[IsPlayerStreamedIn(0, 1), IsPlayerStreamedIn(1, 0), SetPlayerVirtualWorld(0, -70000)]`, "[false,true,true]")
	s.bob.StandAt(geom.Vec3{})
	s.heard("StreamIn(0,1)")
}

func TestPlayerQueriesFindTheSpawnedNearestFirst(t *testing.T) {
	s := newScene(t, "")
	s.join("Chooser", false)
	s.Spawn("High", at(19, 0, 300))
	s.Expect(`SetPlayerVirtualWorld(1, 5); [GetPlayersInRange(19, 0, 0, 300), GetPlayersInRange(19, 0, 0, 299), GetPlayersInRange(19, 0, 0, 300, 0),
		GetPlayersInRange(10, 0, 0, -1)]`, "[[1,0,3],[1,0],[0,3],[]]")
	s.Expect(`[GetNearestPlayer(19000, 0, 0), GetNearestPlayer(0, 0, 0, 9), GetNearestPlayer(0, 0, 0, 10), GetNearestPlayer(0, 0, 0, undefined, 5)]`, "[1,null,0,1]")
	s.ann.Send(&protocol.Death{})
	s.Eval(`Kick(1)`)
	s.Expect(`GetPlayersInRange(0, 0, 0, 1e30)`, "[3]")
}

func TestPlayerMarkersShowWhoShouldBeSeen(t *testing.T) {
	s := newScene(t, "")
	s.join("Chooser", false)
	check := func(code string, visible bool) {
		t.Helper()
		s.Eval(code)
		s.Net.Run(2500 * time.Millisecond)
		s.bob.StandAt(at(-2000.9, 30, 40000))
		s.ann.Forget()
		s.ann.StandAt(geom.Vec3{})
		s.ann.StandAt(geom.Vec3{})
		bob := protocol.Marker{Player: 1}
		if visible {
			bob = protocol.Marker{Player: 1, Visible: true, X: -2000, Y: 30, Z: 32767}
		}
		harness.Equal(t, harness.Received[protocol.MarkersSync](s.ann), protocol.MarkersSync{Markers: []protocol.Marker{bob, {Player: 2}}})
	}
	check(``, true)
	check(`SetPlayerMarkerForPlayer(0, 1, 0xFF000000)`, false)
	check(`SetPlayerColor(1, 0xFF000001)`, true)
	check(`LimitPlayerMarkerRadius(2000)`, false)
	check(`LimitPlayerMarkerRadius(2002)`, true)
	check(`SetPlayerVirtualWorld(1, 1)`, false)

	s.Eval(`ShowPlayerMarkers(0)`)
	s.ann.Forget()
	s.Net.Run(3 * time.Second)
	s.ann.StandAt(geom.Vec3{})
	harness.Equal(t, harness.Received[protocol.MarkersSync](s.ann))
}

func TestPlayerClickOnTheMapTeleportsThoseWhoMay(t *testing.T) {
	s := newScene(t, "", func(s *harness.Setup) { s.Config.Rcon.Password = "long enough secret" })
	click := &protocol.ClickMap{Pos: at(5, 6, 7)}
	s.rejects(s.ann, &protocol.ClickMap{Pos: geom.Vec3{Y: -20000}}, player.OutOfRange)
	s.bob.Send(&protocol.RconCommand{Text: "login long enough secret"})
	for _, c := range []struct {
		code  string
		moved [2]bool
	}{{``, [2]bool{}}, {`AllowAdminTeleport(true)`, [2]bool{false, true}}, {`AllowAdminTeleport(false); AllowPlayerTeleport(0, true)`, [2]bool{true, false}}} {
		s.Eval(c.code)
		s.forget()
		for id, b := range []*harness.Bot{s.ann, s.bob} {
			b.Send(click)
			s.heard(fmt.Sprintf("ClickMap(%d,5,6,7)", id))
			if c.moved[id] {
				s.told(b, &protocol.SetPlayerPosFindZ{Pos: click.Pos})
			} else {
				s.told(b)
			}
		}
	}
}

func TestPlayerSyncAllocatesNothing(t *testing.T) {
	h := harness.New(t, "")
	h.Spawn("Ann", geom.Vec3{})
	h.Spawn("Bob", geom.Vec3{})
	for _, m := range []protocol.Message{
		&protocol.OnFootSync{Keys: 4}, &protocol.AimSync{Front: geom.Vec3{X: 1}}, &protocol.BulletSync{Weapon: 24}, &protocol.StatsUpdate{},
	} {
		var codec protocol.Codec
		frame, err := codec.Parse(codec.Encode(m, protocol.Dialect{}))
		harness.Must(t, err)
		players := h.World.Players
		if n := testing.AllocsPerRun(200, func() { players.Dispatch(players.Get(0), frame) }); n > 0 || len(players.Rejected()) > 0 {
			t.Errorf("%T: %v allocations, and rejected were %v", m, n, players.Rejected())
		}
	}
}

func TestPlayerInACrowdLosesSomeFarSyncAndNoRPC(t *testing.T) {
	const crowd, rounds = 30, 50
	h := harness.New(t, "")
	// The farthest come first by id, so the order of ids cannot pass for that of distance.
	var bots []*harness.Bot
	place := func(id int) geom.Vec3 { return geom.Vec3{X: float32(5 * (crowd - id))} }
	for id := range crowd {
		bots = append(bots, h.Spawn(fmt.Sprint("Bot", id), place(id)))
		bots[id].Forget()
	}
	// To spare work, they lose sight of each other. The viewer sends no more sync, and so keeps them all.
	viewer := h.Spawn("Viewer", geom.Vec3{})
	for id := range crowd {
		h.Eval(fmt.Sprintf(`SetPlayerVirtualWorld(%d, %[1]d + 1)`, id))
	}
	h.Eval(`globalThis.n = 0; const t = setInterval(() => { SendClientMessage(30, -1, n); if (++n === 40) clearInterval(t); }, 10)`)
	// Two syncs from each every 10 ms are about twice what a client can be sent.
	for range rounds {
		for id, b := range bots {
			sendBurst(t, b, 1, &protocol.OnFootSync{Pos: place(id)}, &protocol.AimSync{Front: geom.Vec3{X: 1}})
		}
		h.Net.Run(10 * time.Millisecond)
	}
	h.Settle()

	var got [crowd]int
	for _, m := range harness.Received[protocol.RelayedOnFootSync](viewer) {
		got[m.Player]++
	}
	if nearest, farthest := got[crowd-1], got[0]; nearest < rounds*8/10 || farthest > nearest/2 || farthest < rounds/5 {
		t.Errorf("syncs from the farthest to the nearest: %v", got)
	}
	var want []string
	for n := range 40 {
		want = append(want, fmt.Sprint(n))
	}
	harness.Equal(t, viewer.Lines(), want...)
}

func TestPlayerSyncsThatArriveBunchedAreAllRelayedInOrder(t *testing.T) {
	s := newScene(t, "")
	s.forget()
	for _, health := range []uint8{70, 14} {
		sendBurst(t, s.ann, 1, onFoot(func(m *protocol.OnFootSync) { m.Health = health }))
		s.Net.Run(2 * time.Millisecond)
	}
	s.Settle()
	var got []uint8
	for _, m := range harness.Received[protocol.RelayedOnFootSync](s.bob) {
		got = append(got, m.Health)
	}
	harness.Equal(t, got, 70, 14)
}

func TestPlayerSyncIsThinnedBeyondADistanceIfAsked(t *testing.T) {
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Game.ThinSyncBeyond = 100 })
	ann := h.Spawn("Ann", geom.Vec3{})
	near, far := h.Spawn("Near", geom.Vec3{X: 99}), h.Spawn("Far", geom.Vec3{X: 101})
	near.Forget()
	far.Forget()
	for range 20 {
		sendBurst(t, ann, 1, &protocol.OnFootSync{})
		h.Net.Run(33 * time.Millisecond)
	}
	got := []int{len(harness.Received[protocol.RelayedOnFootSync](near)), len(harness.Received[protocol.RelayedOnFootSync](far))}
	harness.Equal(t, got, 20, 10)
}
