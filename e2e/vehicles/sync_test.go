package vehicles

import (
	"math"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// rejects checks that a message is refused for a reason, and has no effect.
func (s pairScene) rejects(b *harness.Bot, m protocol.Message, why player.Rejection) {
	s.t.Helper()
	const state = "GetVehicles().map(v => [GetVehiclePos(v), GetVehicleHealth(v), GetVehicleDriver(v), GetVehicleTrailer(v)]).concat([0, 1].map(GetPlayerVehicleSeat), events())"
	s.Eval("events()")
	count, before, frames := s.World.Players.Rejected()[why], s.Eval(state), len(s.ann.Frames())+len(s.bob.Frames())
	b.Send(m)
	if s.World.Players.Rejected()[why] != count+1 || len(s.ann.Frames())+len(s.bob.Frames()) != frames {
		s.t.Errorf("%T %+v was not refused in silence as %s: %v", m, m, why, s.World.Players.Rejected())
	}
	s.Expect(state, before)
}

func pushing(id uint16, seat uint8) *protocol.UnoccupiedSync {
	return &protocol.UnoccupiedSync{
		Vehicle: id, Seat: seat, Right: geom.Vec3{Y: -1}, Forward: geom.Vec3{X: 1},
		Pos: geom.Vec3{X: 5, Y: 1}, Velocity: geom.Vec3{Z: 0.5}, VehicleHealth: 300,
	}
}

func changed[M any](m *M, change func(*M)) *M {
	change(m)
	return m
}

func TestVehicleEnteringDrivingAndLeaving(t *testing.T) {
	s := newPairScene(t, createElegy+"OnPlayerStateChange((p, state) => { log.push(`state ${state} in ${GetPlayerVehicleID(p)}`); });")
	s.ann.Send(&protocol.EnterVehicle{Vehicle: 1})
	s.events("OnPlayerEnterVehicle 0,1,0")
	s.heard(s.bob, &protocol.PlayerEnterVehicle{Player: 0, Vehicle: 1})
	s.Expect("[IsPlayerInAnyVehicle(0), GetPlayerVehicleSeat(0), GetVehicleDriver(1)]", "[false,-1,65535]")

	sync := &protocol.DriverSync{
		Vehicle: 1, Keys: 8, Rot: geom.Quat{Z: -180}, Pos: geom.Vec3{X: 9}, Velocity: geom.Vec3{X: 0.5}, VehicleHealth: 1e9,
		Health: 70, Siren: true, Trailer: 77, Special: math.Float32bits(float32(math.NaN())),
	}
	s.ann.Send(sync)
	s.events("OnVehicleSirenStateChange 0,1,1; state 2 in 1")
	s.Expect("[IsPlayerInVehicle(0, 1), GetVehiclePos(1).x, GetVehicleVelocity(1).x, GetVehicleZAngle(1), GetVehicleParamsSirenState(1), GetPlayerHealth(0)]", "[true,9,0.5,180,1,70]")
	got := harness.Received[protocol.RelayedDriverSync](s.bob)
	if len(got) != 1 || got[0].Keys != 8 || got[0].Pos.X != 9 || got[0].Rot.Z > -0.99 || got[0].VehicleHealth != 65535 || got[0].Trailer != 0 || got[0].Special != 0 {
		t.Errorf("Bob got %+v", got)
	}
	s.heard(s.ann)

	riding := protocol.PassengerSync{Vehicle: 1, Seat: 1, Weapon: 43, Keys: 4 | 16, Health: 55, Pos: geom.Vec3{X: 999}}
	s.bob.Send(&riding)
	s.events("state 3 in 1")
	s.Expect("[GetPlayerVehicleSeat(1), GetPlayerPos(1).x]", "[1,9]")
	riding.Keys = 16
	s.heard(s.ann, &protocol.RelayedPassengerSync{Player: 1, PassengerSync: riding})

	s.Eval("TogglePlayerControllable(0, false)")
	s.bob.Forget()
	s.ann.Send(sync)
	if got := harness.Received[protocol.RelayedDriverSync](s.bob); len(got) != 1 || got[0].Keys != 0 {
		t.Errorf("a frozen driver was relayed as %+v", got)
	}

	s.forget()
	s.ann.Send(&protocol.ExitVehicle{Vehicle: 1})
	s.heard(s.bob, &protocol.PlayerExitVehicle{Player: 0, Vehicle: 1})
	s.ann.StandAt(geom.Vec3{})
	s.events("OnPlayerExitVehicle 0,1; state 1 in 0")
}

func TestVehicleSeatsAreFreedByDeathAndLeaving(t *testing.T) {
	s := newPairScene(t, createElegy+"OnPlayerDeath(p => { log.push('died in ' + GetPlayerVehicleID(p)); });")
	s.annDrives()
	s.ann.Send(&protocol.Death{Reason: 255, Killer: protocol.None})
	s.events("died in 1")
	s.rejects(s.ann, drivingAt(1, geom.Vec3{}), player.NotAllowed)
	s.bob.Send(drivingAt(1, geom.Vec3{}))
	s.Expect("GetVehicleDriver(1)", "1")
	s.Eval("Kick(1)")
	s.Expect("GetVehicleDriver(1)", "65535")
}

func TestVehicleIsTakenFromAPausedDriver(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.annDrives()
	s.Net.Run(3 * time.Second)
	s.rejects(s.bob, drivingAt(1, geom.Vec3{}), player.NotAllowed)

	s.annDrives()
	s.bob.Send(&protocol.EnterVehicle{Vehicle: 1})
	// Ann's game is paused, so she cannot say that Bob has pulled her out.
	s.Net.Run(3 * time.Second)
	s.bob.Send(drivingAt(1, geom.Vec3{}))
	s.Expect("[GetVehicleDriver(1), GetPlayerVehicleID(0)]", "[1,0]")
	harness.Equal(t, harness.Received[protocol.ClearAnimations](s.ann), protocol.ClearAnimations{Player: 0})
}

func TestVehiclePutsOutTheLoserOfARaceForASeat(t *testing.T) {
	s := newPairScene(t, createElegy)
	for range 3 {
		s.annDrives()
		s.rejects(s.bob, drivingAt(1, geom.Vec3{}), player.NotAllowed)
		harness.Equal(t, harness.Received[protocol.ClearAnimations](s.bob))
		s.Net.Run(time.Second)
	}
	s.bob.Send(drivingAt(1, geom.Vec3{}))
	harness.Equal(t, harness.Received[protocol.ClearAnimations](s.bob), protocol.ClearAnimations{Player: 1})
	s.Expect("GetVehicleDriver(1)", "0")
}

func TestVehiclePutAndRemove(t *testing.T) {
	s := newPairScene(t, createElegy+"CreateVehicle(400, 900, 0, 0, 0, 1, 2, -1);")
	s.annDrives()
	s.Expect("[PutPlayerInVehicle(0, 2, -1), PutPlayerInVehicle(0, 2, 3), GetPlayerVehicleSeat(0), GetVehicleDriver(1)]", "[false,true,3,65535]")
	there := geom.Vec3{X: 900}
	s.heard(s.ann, &protocol.WorldVehicleAdd{Vehicle: 2, Model: 400, Pos: there, Colour1: 1, Colour2: 2, Health: 1000, Respray1: -1, Respray2: -1},
		&protocol.SetPlayerPos{Pos: there}, &protocol.PutPlayerInVehicle{Vehicle: 2, Seat: 3})

	// Sync that was on its way does not undo it.
	s.rejects(s.ann, drivingAt(1, geom.Vec3{}), player.NotAllowed)
	s.ann.StandAt(geom.Vec3{})
	s.Expect("[GetPlayerVehicleID(0), IsVehicleStreamedIn(2, 0)]", "[2,true]")
	s.ann.Send(&protocol.PassengerSync{Vehicle: 2, Seat: 3})
	s.Expect("GetPlayerState(0)", "3")

	s.forget()
	s.Eval("RemovePlayerFromVehicle(0); RemovePlayerFromVehicle(0, true)")
	s.heard(s.ann, &protocol.RemovePlayerFromVehicle{}, &protocol.ClearAnimations{Player: 0})

	// One who never gets in does not keep the seat.
	s.Expect("PutPlayerInVehicle(1, 1, 0)", "true")
	s.Net.Run(2 * time.Second)
	s.bob.StandAt(geom.Vec3{})
	s.Expect("GetVehicleDriver(1)", "65535")
}

func TestVehicleMessagesThatAreRefused(t *testing.T) {
	type driver = protocol.DriverSync
	type pushed = protocol.UnoccupiedSync
	s := newPairScene(t, createElegy+"for (const x of [1, 900]) CreateVehicle(400, x, 0, 0, 0, 0, 0, -1);")
	s.annDrives()
	const parked, unseen = 2, 3
	driving := func(change func(*driver)) *driver { return changed(drivingAt(1, geom.Vec3{}), change) }
	for _, c := range []struct {
		from     *harness.Bot
		why      player.Rejection
		messages []protocol.Message
	}{
		{s.ann, player.OutOfRange, []protocol.Message{
			driving(func(m *driver) { m.Pos.X = 20001 }), &protocol.PassengerSync{Vehicle: 1, Seat: 1, Pos: geom.Vec3{Z: -2000}},
			&protocol.TrailerSync{Trailer: parked, Pos: geom.Vec3{Y: 1e6}},
			changed(pushing(parked, 0), func(m *pushed) { m.Right = geom.Vec3{} }),
			changed(pushing(parked, 0), func(m *pushed) { m.Right = m.Forward }),
			&protocol.VehicleEvent{Vehicle: 1, Event: 2, A: 1194}, &protocol.VehicleEvent{Vehicle: 1, Event: 5},
		}},
		{s.ann, player.NoSuchEntity, []protocol.Message{
			drivingAt(unseen, geom.Vec3{}), drivingAt(0, geom.Vec3{}), &protocol.PassengerSync{Vehicle: 9, Seat: 1}, pushing(unseen, 0),
			&protocol.TrailerSync{Trailer: unseen}, &protocol.EnterVehicle{Vehicle: unseen}, &protocol.ExitVehicle{Vehicle: 9},
			&protocol.VehicleDamage{Vehicle: 9}, &protocol.VehicleDestroyed{Vehicle: unseen}, &protocol.VehicleEvent{Vehicle: 9, Event: 1},
		}},
		{s.ann, player.NotAllowed, []protocol.Message{
			&protocol.EnterVehicle{Vehicle: parked}, &protocol.ExitVehicle{Vehicle: parked}, &protocol.TrailerSync{Trailer: parked},
			&protocol.VehicleEvent{Vehicle: 1, Event: 2, A: 1115}, pushing(1, 0),
		}},
		{s.bob, player.NotAllowed, []protocol.Message{
			&protocol.VehicleDamage{Vehicle: 1}, &protocol.VehicleDestroyed{Vehicle: 1}, &protocol.VehicleEvent{Vehicle: 1, Event: 1}, pushing(parked, 0),
		}},
	} {
		for _, m := range c.messages {
			s.rejects(c.from, m, c.why)
		}
	}
}

func TestVehicleMessagesThatOthersHearAreLimited(t *testing.T) {
	for _, c := range []struct {
		m       protocol.Message
		backlog int
	}{
		{&protocol.ExitVehicle{Vehicle: 1}, 30},
		{&protocol.VehicleDamage{Vehicle: 1}, 180},
		{&protocol.VehicleEvent{Vehicle: 1, Event: 3}, 180},
	} {
		s := newPairScene(t, createElegy)
		s.annDrives()
		var codec protocol.Codec
		for range c.backlog + 20 {
			harness.Must(t, s.ann.SendRaw(codec.Encode(c.m, protocol.Dialect{})))
		}
		s.Net.Run(time.Second)
		if heard, refused := len(vehicleMessages(t, s.bob)), int(s.World.Players.Rejected()[player.TooOften]); heard < c.backlog || refused == 0 || heard+refused != c.backlog+20 {
			t.Errorf("%T: %d heard and %d refused", c.m, heard, refused)
		}
	}
}

func TestVehicleDamageAndGarages(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.annDrives()
	s.ann.Send(&protocol.VehicleDamage{Vehicle: 1, Panels: 3, Tyres: 1})
	s.ann.Send(&protocol.VehicleEvent{Vehicle: 1, Event: 4, A: 1, B: 3})
	s.events("OnVehicleDamageStatusUpdate 1,0; OnEnterExitModShop 0,1,3")
	s.Expect("GetVehicleDamageStatus(1).panels", "3")
	s.heard(s.bob, &protocol.SetVehicleDamage{Vehicle: 1, Panels: 3, Tyres: 1}, &protocol.PlayerVehicleEvent{Player: 0, Event: 4, Vehicle: 1, A: 1, B: 3})
	s.heard(s.ann)

	shop := func() {
		s.ann.Send(&protocol.VehicleEvent{Vehicle: 1, Event: 1, A: 2})
		s.ann.Send(&protocol.VehicleEvent{Vehicle: 1, Event: 2, A: 1034})
		s.ann.Send(&protocol.VehicleEvent{Vehicle: 1, Event: 3, A: 5, B: 6})
		s.events("OnVehiclePaintjob 0,1,2; OnVehicleMod 0,1,1034; OnVehicleRespray 0,1,5,6")
	}
	s.Eval("refuse = true")
	shop()
	s.heard(s.ann, &protocol.RemoveVehicleComponent{Vehicle: 1, Component: 1034})
	s.heard(s.bob)
	s.Eval("refuse = false")
	shop()
	s.heard(s.bob, tuned(1, 2, 0), tuned(2, 1034, 0), tuned(3, 5, 6))
	s.Expect("GetVehicleComponentInSlot(1, CARMODTYPE_EXHAUST)", "1034")
}

func TestVehicleWithoutDriverIsMovedByTheNearest(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.Eval("refuse = true")
	s.ann.Send(pushing(1, 0))
	s.events("OnUnoccupiedVehicleUpdate 1,0,0,5,1,0,0,0,0.5")
	s.Expect("refuse = false, GetVehiclePos(1).x", "3")
	s.heard(s.bob)

	s.ann.Send(pushing(1, 0))
	s.Expect("[GetVehiclePos(1).x, Math.round(GetVehicleZAngle(1)), GetVehicleHealth(1)]", "[5,270,1000]")
	s.heard(s.bob, &protocol.RelayedUnoccupiedSync{Player: 0, UnoccupiedSync: *pushing(1, 0)})
	s.heard(s.ann)

	s.bob.Send(&protocol.PassengerSync{Vehicle: 1, Seat: 1})
	s.bob.Send(pushing(1, 1))
	s.Expect("GetVehicleHealth(1)", "300")
}

func TestVehicleTrailers(t *testing.T) {
	s := newPairScene(t, "for (const [model, x] of [[515, 0], [435, 9], [450, 12]]) CreateVehicle(model, x, 0, 0, 0, 0, 0, 5);")
	towing := func(id uint16) *protocol.DriverSync {
		return changed(drivingAt(1, geom.Vec3{}), func(m *protocol.DriverSync) { m.Trailer = id })
	}
	reports := func(id, relayed uint16, stored string) {
		t.Helper()
		s.forget()
		s.ann.Send(towing(id))
		if got := harness.Received[protocol.RelayedDriverSync](s.bob); len(got) != 1 || got[0].Trailer != relayed {
			t.Errorf("trailer %d was relayed as %+v", id, got)
		}
		s.Expect("GetVehicleTrailer(1)", stored)
		s.forget()
	}
	reports(1, 0, "0")
	reports(2, 2, "2")
	s.rejects(s.bob, &protocol.TrailerSync{Trailer: 2}, player.NotAllowed)

	sync := protocol.TrailerSync{Trailer: 2, Pos: geom.Vec3{Y: -8}, Rot: geom.Quat{W: 3}}
	for range 3 { // for longer than its respawn delay
		s.ann.Send(&sync)
		s.Net.Run(3 * time.Second)
		s.events("OnTrailerUpdate 0,2")
		s.heard(s.bob, &protocol.RelayedTrailerSync{Player: 0, TrailerSync: protocol.TrailerSync{Trailer: 2, Pos: sync.Pos, Rot: geom.Quat{W: 1}}})
	}
	s.Eval("refuse = true")
	s.ann.Send(&sync)
	s.heard(s.bob)
	reports(0, 0, "0")

	// The script's change wins over sync that was on its way.
	s.Expect("[AttachTrailerToVehicle(3, 1), AttachTrailerToVehicle(1, 3), IsTrailerAttachedToVehicle(1)]", "[true,false,true]")
	s.heard(s.bob, &protocol.AttachTrailer{Trailer: 3, Vehicle: 1})
	reports(0, 0, "3")
	reports(3, 3, "3")
	s.Eval("DetachTrailerFromVehicle(1)")
	s.heard(s.bob, &protocol.DetachTrailer{Vehicle: 1})
	reports(3, 0, "0")
	s.Expect("AttachTrailerToVehicle(3, 1), DestroyVehicle(3), GetVehicleTrailer(1)", "0")
}

func TestVehicleSyncAllocatesNothing(t *testing.T) {
	h := harness.New(t, createElegy+"CreateVehicle(435, 5, 0, 0, 0, 0, 0, 30); CreateVehicle(400, 0, 0, 0, 0, 0, 0, 30);")
	h.Spawn("Ann", geom.Vec3{})
	ann := h.World.Players.Get(0)
	towing := changed(drivingAt(1, geom.Vec3{}), func(m *protocol.DriverSync) { m.Trailer = 2 })
	for _, m := range []protocol.Message{pushing(3, 0), towing, &protocol.TrailerSync{Trailer: 2}, &protocol.PassengerSync{Vehicle: 1, Seat: 1}} {
		var codec protocol.Codec
		frame, err := codec.Parse(codec.Encode(m, protocol.Dialect{}))
		harness.Must(t, err)
		if n := testing.AllocsPerRun(100, func() { h.World.Players.Dispatch(ann, frame) }); n != 0 {
			t.Errorf("%T allocates %v times", m, n)
		}
	}
	if rejected := h.World.Players.Rejected(); len(rejected) > 0 {
		t.Errorf("refused: %v", rejected)
	}
}
