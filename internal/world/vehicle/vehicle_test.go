package vehicle_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/internal/world/vehicle"
)

const coupe, sedan, bus, kart, truck, trailer = 411, 560, 431, 571, 515, 435

// newGame has a vehicle of each model at 0, and two players who see them.
func newGame(t *testing.T, models ...int) (g *wt.Game, first *vehicle.Vehicle, ann, bob *wt.Client) {
	g = wt.New(t)
	for _, model := range models {
		wt.Must(g.Vehicles.Create(vehicle.Spawn{Model: model, Delay: time.Minute}))
	}
	ann, bob = g.Pair()
	return g, g.Vehicles.Get(1), ann, bob
}

func driving() *protocol.DriverSync {
	return &protocol.DriverSync{Vehicle: 1, VehicleHealth: 1000, Health: 100}
}

func seatOf(g *wt.Game, c *wt.Client) int {
	_, seat := g.Vehicles.Of(c.Player)
	return seat
}

func TestPassengersGetASeatThatTheModelHas(t *testing.T) {
	for _, c := range []struct{ model, reported, want int }{{bus, 1, 1}, {sedan, 3, 3}, {coupe, 9, 1}, {sedan, 0, 1}, {kart, 1, vehicle.NoSeat}} {
		g, _, ann, bob := newGame(t, c.model)
		ann.Try(&protocol.PassengerSync{Vehicle: 1, Seat: uint8(c.reported)})
		bob.Try(&protocol.PassengerSync{Vehicle: 1, Seat: uint8(c.reported)})
		wt.Equal(t, []int{seatOf(g, ann), seatOf(g, bob)}, []int{c.want, c.want})
	}
}

func TestWhoMayTakeTheWheelFromADriver(t *testing.T) {
	for name, c := range map[string]struct {
		atDoor  bool
		locked  int8
		speed   float32
		silence time.Duration
		want    player.Rejection
	}{
		"at the door":     {atDoor: true},
		"not at the door": {want: player.NotAllowed},
		"locked":          {atDoor: true, locked: 1, want: player.NotAllowed},
		"fast":            {atDoor: true, speed: 0.3, want: player.NotAllowed},
		"paused":          {atDoor: true, speed: 0.3, silence: 3 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			g, car, ann, bob := newGame(t, sedan)
			car.SetParams(vehicle.Locked, c.locked)
			sync := driving()
			sync.Velocity.X = c.speed
			ann.Do(sync)
			g.Wait(c.silence)
			if c.atDoor {
				bob.Do(&protocol.EnterVehicle{Vehicle: 1})
			}
			bob.Expect(driving(), c.want)
		})
	}
}

func TestSeatsAreSettledWhenTheHandlerEnds(t *testing.T) {
	g, car, ann, bob := newGame(t, sedan)
	expect := func(seats ...int) {
		t.Helper()
		g.Wait(0)
		wt.Equal(t, []int{seatOf(g, ann), seatOf(g, bob)}, seats)
	}
	car.Put(ann.Player, 0)
	car.Put(bob.Player, 2)
	expect(0, 2)
	car.Put(ann.Player, 2)
	car.Put(bob.Player, 0)
	expect(2, 0)
	car.Put(ann.Player, 0)
	expect(0, 1)
	wt.Equal(t, car.Driver(), ann.Player)
}

func TestAnUnusedVehicleStaysAndAUsedOneRespawns(t *testing.T) {
	g, car, ann, _ := newGame(t, sedan)
	g.Vehicles.Spawned.Listen(func(*vehicle.Vehicle) { g.Note("spawn") })
	g.Wait(time.Hour)
	ann.Do(driving())
	car.SetPaintjob(1)
	g.Wait(time.Hour)
	ann.StandAt(0)
	g.Wait(59 * time.Second)
	g.ExpectEvents()
	g.Wait(time.Second)
	g.ExpectEvents("spawn")
	ann.StandAt(0)
	wt.Equal(t, wt.Last[protocol.WorldVehicleAdd](ann).Paintjob, 0)
}

func TestAWreckDiesWhenEmptyAndRespawnsTenSecondsLater(t *testing.T) {
	g, _, ann, bob := newGame(t, sedan)
	g.Vehicles.Died.Listen(func(_ *vehicle.Vehicle, p *player.Player) { g.Note("died", p.ID) })
	g.Vehicles.Spawned.Listen(func(*vehicle.Vehicle) { g.Note("spawn") })
	ann.Do(driving())
	bob.Expect(&protocol.VehicleDestroyed{Vehicle: 1}, player.NotAllowed)
	ann.Do(&protocol.VehicleDestroyed{Vehicle: 1})
	g.Wait(time.Minute)
	g.ExpectEvents()
	ann.StandAt(0)
	g.Wait(9 * time.Second)
	g.ExpectEvents("died 0")
	g.Wait(time.Second)
	g.ExpectEvents("spawn")
}

func TestBothFormsOfNoTrailerUnhitch(t *testing.T) {
	for _, none := range []uint16{0, 0xFFFF} {
		g, cab, ann, _ := newGame(t, truck, trailer)
		sync := driving()
		sync.Trailer = 2
		ann.Do(sync)
		wt.Equal(t, cab.Properties().Trailer.Wire(), 2)
		wt.Equal(t, g.Vehicles.Get(2).SetTrailer(cab), false) // a ring
		sync.Trailer = none
		ann.Do(sync)
		ann.Expect(&protocol.TrailerSync{Trailer: 2}, player.NotAllowed)
	}
}

func TestTheNearestPlayerMovesAnEmptyVehicle(t *testing.T) {
	_, _, ann, bob := newGame(t, sedan)
	bob.StandAt(5)
	android := &protocol.UnoccupiedSync{Vehicle: 1, Seat: 255, Right: geom.Vec3{X: 10_000}, Forward: geom.Vec3{Y: 10_000}}
	bob.Expect(android, player.NotAllowed)
	ann.Expect(&protocol.UnoccupiedSync{Vehicle: 1}, player.OutOfRange)
	ann.Do(android)
	wt.Equal(t, wt.Last[protocol.RelayedUnoccupiedSync](bob).UnoccupiedSync, protocol.UnoccupiedSync{Vehicle: 1, Right: geom.Vec3{X: 1}, Forward: geom.Vec3{Y: 1}})
}

func TestOnlyTheDriverTunesAndOnlyWithPartsThatFit(t *testing.T) {
	_, _, ann, bob := newGame(t, coupe)
	ann.Do(driving())
	for m, want := range map[protocol.VehicleEvent]player.Rejection{
		{Vehicle: 1, Event: protocol.EventPaintjob, A: 255}:   player.Accepted,
		{Vehicle: 1, Event: protocol.EventComponent, A: 1010}: player.Accepted,
		{Vehicle: 1, Event: protocol.EventComponent, A: 1026}: player.NotAllowed,
		{Vehicle: 1, Event: protocol.EventComponent, A: 999}:  player.OutOfRange,
	} {
		ann.Expect(&m, want)
	}
	bob.Expect(&protocol.VehicleEvent{Vehicle: 1, Event: protocol.EventComponent, A: 1010}, player.NotAllowed)
}
