package swarm

import (
	"math"
	"time"

	"knight/internal/samp/bitstream"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// A sync carries its time of sending in the lowest byte of each coordinate. Servers round much
// of a sync, but relay its position bit for bit. Within the map, that byte changes it by 6 cm
// at most.
const (
	tickTime  = 10 * time.Microsecond
	stampMask = 1<<24 - 1 // 167 s of ticks
)

// tick is a moment in the units of a stamp.
type tick int64

func tickOf(t moment) tick    { return tick(t / tickTime) }
func (t tick) moment() moment { return moment(t) * tickTime }

func stamped(pos geom.Vec3, t tick) geom.Vec3 {
	with := func(v float32, low tick) float32 {
		return math.Float32frombits(math.Float32bits(v)&^0xFF | uint32(low&0xFF))
	}
	return geom.Vec3{X: with(pos.X, t), Y: with(pos.Y, t>>8), Z: with(pos.Z, t>>16)}
}

// sentAt returns the last tick with this stamp before an arrival. The arrival may be a little
// early, because it is read from another clock.
func sentAt(stamp uint32, arrival moment) tick {
	latest := tickOf(arrival + time.Second)
	return latest - (latest-tick(stamp))&stampMask
}

// readSync takes sender and stamp from a relayed on-foot or driver sync, and skips the rest.
func readSync(body []byte, bits int) (player uint16, stamp uint32, ok bool) {
	onFoot, driver := (*protocol.RelayedOnFootSync)(nil).Kind().ID, (*protocol.RelayedDriverSync)(nil).Kind().ID
	if len(body) < 3 || (body[0] != onFoot && body[0] != driver) {
		return 0, 0, false
	}
	r := bitstream.NewReader(body, bits)
	position := 8 + 16
	if body[0] == driver {
		position += 4*16 + 52 // vehicle, sticks, keys and rotation
	} else {
		for range 2 { // a stick is there only if it is moved
			r.SetPosition(position)
			position += 1 + 16*int(r.Bits(1))
		}
		position += 16 // keys
	}
	for i := range 3 {
		r.SetPosition(position + 32*i)
		stamp |= r.Bits(8) << (8 * i)
	}
	return uint16(body[1]) | uint16(body[2])<<8, stamp, r.Err() == nil
}
