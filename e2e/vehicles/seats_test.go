package vehicles

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func TestPassengersShareSeatOne(t *testing.T) {
	for name, c := range map[string]struct {
		model string
		id    uint16
		want  string
	}{
		"bus": {bus, 1, "0/-1 1/1 1/1"}, "carriage": {train, 3, "0/-1 3/1 3/1"}, "car": {elegy, 1, "0/-1 1/1 1/1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, c.model)
			for range 5 {
				s.bob.Send(riding(c.id, 1))
				s.cat.Send(riding(c.id, 1))
				s.Net.Run(time.Second)
			}
			s.seats(c.want)
			s.nothingRefused()
			if relayed := harness.Received[protocol.RelayedPassengerSync](s.ann); len(relayed) != 10 {
				t.Errorf("Ann got %d of 10 syncs", len(relayed))
			}
			s.Eval("DestroyVehicle(1)")
			s.seats("0/-1 0/-1 0/-1")
		})
	}
}

func TestAVehicleWaitsForItsLastPassenger(t *testing.T) {
	s := newScene(t, bus)
	s.Eval("OnVehicleSpawn(v => { log.push(v); })")
	s.bob.Send(riding(1, 1))
	s.cat.Send(riding(1, 1))
	s.cat.StandAt(at(3))
	s.Net.Run(121 * time.Second)
	s.Expect("log", "[]")
	s.bob.StandAt(at(2))
	s.Net.Run(121 * time.Second)
	s.Expect("log", "[1]")
}

func TestASeatOfAModdedGameIsMended(t *testing.T) {
	s := newScene(t, elegy, hydra)
	s.bob.Send(riding(1, 3))
	s.seats("0/-1 1/1 0/-1")
	if got := harness.Last[protocol.RelayedPassengerSync](t, s.ann); got.Seat != 1 {
		t.Errorf("Ann got %+v", got)
	}

	// With no seat to mend it to, the player is put back on foot.
	s.forget()
	for range 5 {
		s.cat.Send(riding(2, 1))
		s.Net.Run(time.Second)
	}
	s.putOut(s.cat, true)
	harness.Equal(t, harness.Received[protocol.RelayedPassengerSync](s.ann))
}

func TestAVehicleThatRolledAwayCanBeEntered(t *testing.T) {
	s := newScene(t, train, sultan)
	s.Eval("OnPlayerEnterVehicle((p, v) => { log.push(v); })")
	s.ann.StandAt(at(150))
	s.bob.StandAt(at(150))
	s.ann.Send(&protocol.EnterVehicle{Vehicle: 1})
	s.ann.Send(driving(1, func(m *protocol.DriverSync) { m.Pos = at(150) }))
	s.bob.Send(&protocol.EnterVehicle{Vehicle: 5, Passenger: true})
	s.bob.Send(riding(5, 2))
	s.seats("1/0 5/2 0/-1")
	s.Expect("[log, GetVehiclePos(1).x]", "[[1,5],150]")
	s.nothingRefused()
}

func TestADriverIsPulledOut(t *testing.T) {
	s := newScene(t, sultan)
	s.ann.Send(driving(1))
	s.bob.Send(&protocol.EnterVehicle{Vehicle: 1})
	s.bob.Send(driving(1))
	s.Expect("[GetVehicleDriver(1), GetPlayerState(1)]", "[1,2]")

	// Ann's sync from before does not take the wheel back, and her leaving does not free it.
	s.ann.Send(driving(1, func(m *protocol.DriverSync) { m.Pos = at(9) }))
	s.ann.StandAt(at(1))
	s.Expect("[GetVehicleDriver(1), GetVehiclePos(1).x]", "[1,0]")
	s.seats("0/-1 1/0 0/-1")
}

func TestAVehicleCannotBeSeized(t *testing.T) {
	for name, prepare := range map[string]func(scene){
		"fast":           func(s scene) { s.ann.Send(driving(1, func(m *protocol.DriverSync) { m.Velocity.X = 0.5 })) },
		"far":            func(s scene) { s.bob.StandAt(at(100)) },
		"locked":         func(s scene) { s.Eval("SetVehicleParamsEx(1, 1, 1, 0, 1)") },
		"locked for one": func(s scene) { s.Eval("SetVehicleParamsForPlayer(1, 1, 0, 1)") },
		"as a passenger": func(s scene) { s.bob.Send(&protocol.EnterVehicle{Vehicle: 1, Passenger: true}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, sultan)
			s.ann.Send(driving(1))
			s.bob.Send(&protocol.EnterVehicle{Vehicle: 1})
			prepare(s)
			s.bob.Send(driving(1))
			s.seats("1/0 0/-1 0/-1")
		})
	}
}

func TestOneDriverMakesWayForAnother(t *testing.T) {
	for _, calls := range []string{
		"RemovePlayerFromVehicle(0), PutPlayerInVehicle(1, 1, 0)",
		"[PutPlayerInVehicle(1, 1, 0), RemovePlayerFromVehicle(0)][0]",
	} {
		s := newScene(t, sultan)
		s.ann.Send(driving(1))
		s.Expect(calls, "true")
		s.ann.Send(driving(1)) // while she climbs out
		s.bob.Send(driving(1))
		s.ann.StandAt(at(1))
		s.seats("0/-1 1/0 0/-1")
		s.Expect("GetVehicleDriver(1)", "1")
		s.putOut(s.ann, false)
		harness.Equal(t, harness.Received[protocol.PutPlayerInVehicle](s.ann))
	}
}

func TestTwoPlayersSwap(t *testing.T) {
	s := newScene(t, elegy, elegy)
	s.ann.Send(driving(1))
	s.bob.Send(riding(1, 1))
	s.Expect("[PutPlayerInVehicle(0, 1, 1), PutPlayerInVehicle(1, 1, 0)]", "[true,true]")
	// These were on their way.
	s.bob.Send(riding(1, 1))
	s.ann.Send(driving(1))
	s.seats("1/1 1/0 0/-1")
	s.bob.Send(driving(1))

	s.cat.Send(driving(2))
	s.Expect("[PutPlayerInVehicle(1, 2, 0), PutPlayerInVehicle(2, 1, 0)]", "[true,true]")
	s.Settle()
	s.seats("1/1 2/0 1/0")
	s.Expect("[1, 2].map(v => GetVehicleDriver(v))", "[2,1]")
	for _, b := range []*harness.Bot{s.ann, s.bob, s.cat} {
		s.putOut(b, false)
	}
}

func TestTheLastOrderForASeatHolds(t *testing.T) {
	for _, c := range []struct {
		model, orders, want string
		annOut              bool
	}{
		{sultan, "[[0, 0], [1, 0]]", "1/1 1/0 0/-1", false},
		{sultan, "[[0, 0], [1, 0], [0, 0]]", "1/0 1/1 0/-1", false},
		{sultan, "[[0, 1], [1, 1], [2, 1]]", "1/2 1/3 1/1", false},
		{elegy, "[[0, 1], [1, 1]]", "0/-1 1/1 0/-1", true},
		{bus, "[[0, 1], [1, 1], [2, 1]]", "1/1 1/1 1/1", false},
	} {
		s := newScene(t, c.model)
		s.Expect(c.orders+".every(([p, seat]) => PutPlayerInVehicle(p, 1, seat))", "true")
		s.Settle()
		s.seats(c.want)
		s.putOut(s.ann, c.annOut)
	}
}

func TestAFreeSeatStandsInForOneThatTheModelLacks(t *testing.T) {
	s := newScene(t, elegy)
	s.Expect("[PutPlayerInVehicle(0, 1, 3), PutPlayerInVehicle(1, 1, 128), PutPlayerInVehicle(2, 1, -1)]", "[true,false,false]")
	s.seats("1/1 0/-1 0/-1")
	harness.Equal(t, harness.Received[protocol.PutPlayerInVehicle](s.ann), protocol.PutPlayerInVehicle{Vehicle: 1, Seat: 1})
}

func TestSeatingComesBeforeTheWorld(t *testing.T) {
	s := newScene(t)
	s.Eval("SetPlayerVirtualWorld(0, 4); SetPlayerVirtualWorld(1, 4)")
	s.Expect("[PutPlayerInVehicle(0, make(411), 0), SetVehicleVirtualWorld(1, 4), PutPlayerInVehicle(1, make(411), 0)]", "[true,true,true]")
	s.ann.Send(driving(1))
	s.bob.Send(driving(2))
	// Bob's car was never moved to the same world.
	s.seats("1/0 0/-1 0/-1")
	harness.Equal(t, harness.Received[protocol.WorldVehicleRemove](s.ann))
	harness.Equal(t, harness.Received[protocol.WorldVehicleRemove](s.bob), protocol.WorldVehicleRemove{Vehicle: 2})
}

func TestAClientInAVehicleThatIsGoneIsPutOut(t *testing.T) {
	for _, sync := range []protocol.Message{driving(7), riding(7, 1)} {
		s := newScene(t)
		for range 5 {
			s.ann.Send(sync)
			s.Net.Run(time.Second)
		}
		s.putOut(s.ann, true)
	}
}

func TestTheCameraLeavesATrainWithThePlayer(t *testing.T) {
	s := newScene(t, train, sultan)
	s.Eval("PutPlayerInVehicle(0, 1, 0); PutPlayerInVehicle(1, 5, 0)")
	s.ann.Send(driving(1))
	s.bob.Send(driving(5))
	harness.Equal(t, harness.Received[protocol.SetCameraBehindPlayer](s.ann))
	s.ann.StandAt(at(1))
	s.bob.StandAt(at(2))
	harness.Equal(t, harness.Received[protocol.SetCameraBehindPlayer](s.ann), protocol.SetCameraBehindPlayer{})
	harness.Equal(t, harness.Received[protocol.SetCameraBehindPlayer](s.bob))
}

func TestATeleportLeavesAThiefBehind(t *testing.T) {
	s := newScene(t, sultan)
	s.ann.Send(driving(1))
	s.cat.Send(&protocol.EnterVehicle{Vehicle: 1}) // and gives up
	s.Net.Run(5 * time.Second)
	s.bob.Send(&protocol.EnterVehicle{Vehicle: 1})
	s.Eval("SetVehiclePos(1, 0, 0, 1)")
	s.putOut(s.bob, false)
	s.Eval("SetVehiclePos(1, 900, 0, 0)")
	s.putOut(s.bob, true)
	s.putOut(s.cat, false)
	s.putOut(s.ann, false)
}
