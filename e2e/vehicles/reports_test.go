package vehicles

import (
	"math"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestATrailerNeverFreezesItsDriver(t *testing.T) {
	s := newScene(t, truck, trailer, trailer)
	s.Eval("make(435, 150)")
	s.ann.StandAt(at(1))
	for _, c := range []struct {
		says, relayed uint16
		stored        string
	}{
		{0xFFFF, 0, "0"}, {2, 2, "2"}, {0xFFFF, 0, "0"},
		{2, 2, "2"}, {3, 3, "3"}, // the sync between the two was lost
		{4, 4, "4"}, // it had rolled here with no sync
		{1, 0, "0"}, {2, 2, "2"}, {77, 0, "0"},
	} {
		s.forget()
		s.ann.Send(towing(c.says))
		s.Expect("GetVehicleTrailer(1)", c.stored)
		if got := harness.Last[protocol.RelayedDriverSync](t, s.bob); got.Trailer != c.relayed {
			t.Errorf("trailer %d was relayed as %d", c.says, got.Trailer)
		}
	}
	s.nothingRefused()
}

func TestANewTrailerReachesTheDriverAtOnce(t *testing.T) {
	s := newScene(t, truck)
	s.ann.Send(driving(1))
	s.Expect("AttachTrailerToVehicle(make(435, 900), 1)", "true")
	harness.Equal(t, harness.Received[protocol.AttachTrailer](s.ann), protocol.AttachTrailer{Trailer: 2, Vehicle: 1})
	// It stays through an update of her sight, though it has not moved yet.
	s.Net.Run(time.Second)
	s.ann.Send(towing(2))
	s.ann.Send(&protocol.TrailerSync{Trailer: 2, Pos: at(-8)})
	s.Expect("[GetVehicleTrailer(1), GetVehiclePos(2).x]", "[2,-8]")
	harness.Equal(t, harness.Received[protocol.WorldVehicleRemove](s.ann))
}

func TestOnlyATowTruckMovesACarWithADriver(t *testing.T) {
	for model, want := range map[string]string{towTruck: "5", truck: "0"} {
		s := newScene(t, model, sultan)
		s.bob.Send(driving(2))
		s.ann.Send(towing(2))
		s.ann.Send(&protocol.TrailerSync{Trailer: 2, Pos: at(5)})
		s.ann.Send(&protocol.TrailerSync{Trailer: 2, Pos: at(500)})
		s.Expect("GetVehiclePos(2).x", want)
	}
}

func TestAnEmptyVehicleMovesByAndroidsSync(t *testing.T) {
	s := newScene(t, sultan)
	s.Eval("OnUnoccupiedVehicleUpdate((v, p, seat) => { log.push(seat); })")
	s.ann.Send(&protocol.UnoccupiedSync{
		Vehicle: 1, Seat: 255, Right: geom.Vec3{Y: -9999}, Forward: geom.Vec3{X: 10000, Y: 3}, Pos: at(5), TurnVelocity: at(-2), VehicleHealth: 1000,
	})
	s.Expect("[log, GetVehiclePos(1).x, Math.round(GetVehicleZAngle(1))]", "[[0],5,270]")
	got := harness.Last[protocol.RelayedUnoccupiedSync](t, s.bob)
	if got.Seat != 0 || got.Right.DistSq(geom.Vec3{Y: -1}) > 1e-12 || got.Forward.DistSq(at(1)) > 1e-12 || got.TurnVelocity != at(-1) {
		t.Errorf("Bob got %+v", got)
	}
}

func TestAnOddValueDoesNotDropItsMessage(t *testing.T) {
	s := newScene(t, sultan)
	s.ann.Send(driving(1, func(m *protocol.DriverSync) {
		m.Pos, m.Weapon, m.UpDown, m.Velocity.Z, m.VehicleHealth = at(7), 20, -300, 101, float32(math.Inf(1))
	}))
	if got := harness.Last[protocol.RelayedDriverSync](t, s.cat); got.Pos != at(7) || got.Weapon != 0 || got.UpDown != -128 || got.Velocity != at(0) || got.VehicleHealth != 65535 {
		t.Errorf("Cat got %+v", got)
	}
	s.bob.Send(&protocol.PassengerSync{Vehicle: 1, Seat: 2, Weapon: 47, LeftRight: 129})
	if got := harness.Last[protocol.RelayedPassengerSync](t, s.cat); got.Weapon != 0 || got.LeftRight != 128 {
		t.Errorf("Cat got %+v", got)
	}
	s.ann.Send(driving(1, func(m *protocol.DriverSync) { m.VehicleHealth = 99999 }))
	s.Expect("GetVehicleHealth(1)", "99999")
	s.nothingRefused()
}

func TestAModShopRemovesAPaintjob(t *testing.T) {
	s := newScene(t, sultan)
	s.Eval("OnVehiclePaintjob((p, v, id) => { log.push(id); })")
	s.ann.Send(driving(1))
	for _, none := range []uint32{255, math.MaxUint32} {
		s.forget()
		s.ann.Send(&protocol.VehicleEvent{Vehicle: 1, Event: protocol.EventPaintjob, A: none})
		harness.Equal(t, harness.Received[protocol.PlayerVehicleEvent](s.bob),
			protocol.PlayerVehicleEvent{Player: protocol.None, Event: protocol.EventPaintjob, Vehicle: 1, A: 3})
	}
	s.Expect("log", "[255,255]")
}

func TestBothSideSkirtsComeOff(t *testing.T) {
	s := newScene(t, sultan)
	s.Eval("for (const call of [AddVehicleComponent, RemoveVehicleComponent]) for (const part of [1026, 1027]) call(1, part)")
	harness.Equal(t, harness.Received[protocol.RemoveVehicleComponent](s.ann),
		protocol.RemoveVehicleComponent{Vehicle: 1, Component: 1026}, protocol.RemoveVehicleComponent{Vehicle: 1, Component: 1027})
}

func TestAnglesComeBackWithinATurn(t *testing.T) {
	h := harness.New(t, "")
	h.Expect("[-45, 400, 360, -1e-9].map(a => GetVehicleZAngle(CreateVehicle(400, 0, 0, 0, a, 1, 1, -1)))", "[315,40,0,0]")
	h.Expect("SetVehicleZAngle(1, -810), GetVehicleZAngle(1)", "270")
}

func TestARepairSavesABurningVehicleButNotASunkOne(t *testing.T) {
	for sunk, deaths := range map[bool]string{false: "[]", true: "[1]"} {
		s := newScene(t, sultan)
		s.Eval("OnVehicleDeath(v => { log.push(v); })")
		s.ann.Send(driving(1, func(m *protocol.DriverSync) { m.VehicleHealth = 0 }))
		if sunk {
			s.ann.Send(&protocol.VehicleDestroyed{Vehicle: 1})
		}
		s.Eval("RepairVehicle(1)")
		s.ann.Send(driving(1))
		s.ann.StandAt(at(1))
		s.Expect("log", deaths)
	}
}

func TestARespawnedCarriageStaysOnItsTrain(t *testing.T) {
	s := newScene(t, train)
	s.ann.Send(driving(1, func(m *protocol.DriverSync) { m.Pos = at(150) }))
	s.Expect("SetVehicleToRespawn(2), GetVehiclePos(2).x", "150")
}

func TestAVehicleTakesInfiniteHealth(t *testing.T) {
	s := newScene(t, sultan)
	s.Eval("SetVehicleHealth(1, Infinity)")
	harness.Equal(t, harness.Received[protocol.SetVehicleHealth](s.ann), protocol.SetVehicleHealth{Vehicle: 1, Health: math.MaxFloat32})
}
