package swarm

import (
	"math"
	"time"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

const (
	// The ring road's length is chosen so that cityView bots are within the usual stream distance.
	cityView, streamDistance = 35, 200
	huddleRadius             = 30
	// In metres a second. Sync has metres per frame of the game.
	runSpeed, driveSpeed, gameFrames = 5, 20, 50

	carCommand = "/car 411"
	// carDelay lets the server learn where the bot is.
	carDelay = 200 * time.Millisecond
)

// routes says where each bot is at any time. All go in circles.
type routes struct {
	movement Movement
	bots     int
	radius   float64
	centre   geom.Vec3
	settled  bool
}

func newRoutes(movement Movement, bots int) routes {
	share := min(float64(cityView)/float64(bots), 1)
	return routes{movement: movement, bots: bots, radius: streamDistance / 2 / math.Sin(share*math.Pi/2), centre: geom.Vec3{Z: 10}}
}

// settle puts the group at the first spawn point.
func (r *routes) settle(spawn geom.Vec3) {
	if r.movement == OneSpot && !r.settled {
		r.centre, r.settled = spawn, true
	}
}

func (r *routes) drives(b *bot) bool { return r.movement == RingRoad && b.index%2 == 1 }

// place gives position, velocity and heading. On the ring road there are four
// evenly spaced streams, of runners and drivers in each direction, so that a
// bot's neighbours keep changing while their number does not.
func (r *routes) place(b *bot, now moment) (pos, velocity geom.Vec3, heading float32) {
	speed, share := float64(runSpeed), float64(b.index)/float64(r.bots)
	if r.drives(b) {
		speed = driveSpeed
	}
	if b.index&2 != 0 {
		speed = -speed
	}
	radius, lane := r.radius, float64(b.index%4)*4-6
	if r.movement == OneSpot {
		radius, lane = 3+huddleRadius*math.Mod(float64(b.index)*math.Phi, 1), 0
	}
	angle := 2*math.Pi*share + speed*now.Seconds()/radius
	sin, cos := math.Sincos(angle)
	pos = r.centre.Add(geom.Vec3{X: float32(cos * (radius + lane)), Y: float32(sin * (radius + lane))})
	velocity = geom.Vec3{X: float32(-sin * speed / gameFrames), Y: float32(cos * speed / gameFrames)}
	if speed < 0 {
		angle += math.Pi
	}
	return pos, velocity, float32(angle * 180 / math.Pi)
}

// gaits are ways of moving. They differ in the fields that a relayed sync may leave out, and
// so in its size.
var gaits = [...]struct {
	leftRight, upDown int16
	keys, animation   uint16
	still             bool
}{
	{upDown: -128, animation: 1231},
	{upDown: -128, leftRight: 128, keys: 8, animation: 1266},
	{upDown: -128},
	{animation: 1189, still: true},
	{upDown: -128, leftRight: -128},
	{},
	{still: true},
}

// pose returns a bot's sync, with its time stamp. Each bot changes its gait once a second.
func (s *swarm) pose(b *bot, now moment) protocol.Message {
	pos, velocity, heading := s.routes.place(b, now)
	pos, rot := stamped(pos, tickOf(now)), geom.FromHeading(heading)
	gait := gaits[(b.index+(b.syncs+11*b.index)/syncRate)%len(gaits)]
	if gait.still {
		velocity = geom.Vec3{}
	}
	if b.vehicle != 0 {
		s.driver = protocol.DriverSync{
			Vehicle: b.vehicle, LeftRight: gait.leftRight, Keys: gait.keys,
			Pos: pos, Rot: rot, Velocity: velocity, VehicleHealth: 1000, Health: 100,
		}
		return &s.driver
	}
	s.onFoot = protocol.OnFootSync{
		LeftRight: gait.leftRight, UpDown: gait.upDown, Keys: gait.keys,
		Pos: pos, Rot: rot, Velocity: velocity, Health: 100, Animation: gait.animation,
	}
	return &s.onFoot
}
