package object

import (
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

const (
	// keepAngle, or less, as a glide's rotation leaves that axis as it is.
	keepAngle = -1000
	// A handler that answers each arrival with a glide of no length must not loop without a pause.
	shortestGlide = 5 * time.Millisecond
	longestGlide  = 20 * 24 * time.Hour
)

// glide is a move in a straight line.
type glide struct {
	active  bool
	to, rot geom.Vec3
	speed   float32
}

// progress is where and when the live glide began, and how long it takes.
type progress struct {
	pos, rot geom.Vec3
	start    time.Time
	lasts    time.Duration
	arrival  *timer.Timer
}

func (s *state) timeToArrive() time.Duration {
	seconds := float64(s.glide.to.Sub(s.pos).Length()) / float64(s.glide.speed)
	if s.glide.speed > 0 && seconds < longestGlide.Seconds() {
		return time.Duration(seconds * float64(time.Second))
	}
	return longestGlide
}

// Moving reports whether it glides.
func (b *Body) Moving() bool { return b.current().glide.active }

// Move starts a glide, in place of any other, and returns how long it takes.
func (b *Body) Move(to geom.Vec3, speed float32, rot geom.Vec3) time.Duration {
	if b.Moving() {
		b.Stop()
	}
	now := b.Rot()
	angle := func(wanted, now float32) float32 {
		if wanted <= keepAngle {
			return now
		}
		return wanted
	}
	g := glide{true, to, geom.Vec3{X: angle(rot.X, now.X), Y: angle(rot.Y, now.Y), Z: angle(rot.Z, now.Z)}, speed}
	if b.change(func(s *state) { s.glide = g }) {
		b.host.Tell(b.movement)
		b.restartGlide()
	}
	return b.current().timeToArrive()
}

// Stop ends a glide where it is.
func (b *Body) Stop() {
	if b.change(func(s *state) { s.glide = glide{} }) {
		b.host.Tell(stopMessage)
		b.restartGlide()
	}
}

// Halt cancels the arrival of a body whose entity is gone.
func (b *Body) Halt() {
	if b.progress != nil {
		b.progress.arrival.Stop()
		b.progress = nil
	}
}

// restartGlide must follow any change to the live position, rotation or glide.
func (b *Body) restartGlide() {
	b.Halt()
	if b.live.glide.active {
		timers, lasts := b.objects.timers, max(b.live.timeToArrive(), shortestGlide)
		b.progress = &progress{b.live.pos, b.live.rot, timers.Now(), lasts, timers.After(lasts, b.arrive)}
	}
	b.host.Displaced()
}

// advance brings the live position up to this moment.
func (b *Body) advance() {
	f, g := b.progress, b.live.glide
	if f == nil || !g.active {
		return
	}
	done := min(1, float64(b.objects.timers.Now().Sub(f.start))/float64(f.lasts))
	b.live.pos, b.live.rot = f.pos.Toward(g.to, done), f.rot.Toward(g.rot, done)
}

func (b *Body) arrive() {
	b.live.pos, b.live.rot, b.live.glide = b.live.glide.to, b.live.glide.rot, glide{}
	b.restartGlide()
	b.host.Arrived()
}

func (b *Body) movement(id uint16) protocol.Message {
	b.advance()
	g := b.live.glide
	return &protocol.MoveObject{Object: id, From: b.live.pos, To: g.to, Speed: g.speed, Rot: g.rot}
}

func stopMessage(id uint16) protocol.Message { return &protocol.StopObject{Object: id} }
