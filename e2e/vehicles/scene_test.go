package vehicles

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// Models, of which the Elegy has two seats and the Sultan four.
const (
	bus      = "431"
	trailer  = "435"
	truck    = "515"
	hydra    = "520"
	towTruck = "525"
	train    = "538"
	sultan   = "560"
	elegy    = "562"
)

const prelude = `
globalThis.log = [];
globalThis.make = (model, x = 0) => AddStaticVehicle(model, x, 0, 0, 0, 1, 1);
globalThis.seats = () => [0, 1, 2].map(p => GetPlayerVehicleID(p) + "/" + GetPlayerVehicleSeat(p)).join(" ");
`

// scene has Ann, Bob and Cat, with ids 0 to 2, in each other's sight. Ann is nearest to the origin.
type scene struct {
	*harness.Harness
	t             *testing.T
	ann, bob, cat *harness.Bot
}

// newScene puts a vehicle of each model at the origin.
func newScene(t *testing.T, models ...string) scene {
	t.Helper()
	script := prelude
	for _, model := range models {
		script += "make(" + model + ");"
	}
	h := harness.New(t, script)
	s := scene{h, t, h.Spawn("Ann", at(1)), h.Spawn("Bob", at(2)), h.Spawn("Cat", at(3))}
	s.ann.StandAt(at(1))
	s.bob.StandAt(at(2))
	s.forget()
	return s
}

func (s scene) forget() {
	s.ann.Forget()
	s.bob.Forget()
	s.cat.Forget()
}

// seats checks each player's vehicle and seat, as in "1/0 1/1 0/-1".
func (s scene) seats(want string) {
	s.t.Helper()
	s.Expect("seats()", `"`+want+`"`)
}

func (s scene) nothingRefused() {
	s.t.Helper()
	if refused := s.World.Players.Rejected(); len(refused) > 0 {
		s.t.Errorf("refused: %v", refused)
	}
}

func (s scene) putOut(b *harness.Bot, want bool) {
	s.t.Helper()
	if got := len(harness.Received[protocol.ClearAnimations](b)) > 0; got != want {
		s.t.Errorf("player %d was put out: %v", b.ID(), got)
	}
}

func at(x float32) geom.Vec3 { return geom.Vec3{X: x} }

func driving(id uint16, changes ...func(*protocol.DriverSync)) *protocol.DriverSync {
	m := &protocol.DriverSync{Vehicle: id, Rot: geom.Quat{W: 1}, VehicleHealth: 1000, Health: 100}
	for _, change := range changes {
		change(m)
	}
	return m
}

func towing(id uint16) *protocol.DriverSync {
	return driving(1, func(m *protocol.DriverSync) { m.Trailer = id })
}

func riding(id uint16, seat uint8) *protocol.PassengerSync {
	return &protocol.PassengerSync{Vehicle: id, Seat: seat, Health: 100}
}
