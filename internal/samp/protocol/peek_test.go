package protocol

import (
	"testing"

	"knight/internal/samp/geom"
)

func TestPeekKeysAgreesWithTheLayouts(t *testing.T) {
	const keys, left, down = 0xA55A, -128, 5
	const want = keys | 3<<18 | 1<<20
	pos := geom.Vec3{X: -1, Y: -1, Z: -1}
	for m, want := range map[Message]uint32{
		&OnFootSync{Keys: keys, LeftRight: left, UpDown: down, ExtraKey: 2, Weapon: 63, Pos: pos}:    want | 2<<16,
		&DriverSync{Keys: keys, LeftRight: left, UpDown: down, ExtraKey: 1, Weapon: 63, Pos: pos}:    want | 1<<16,
		&PassengerSync{Keys: keys, LeftRight: left, UpDown: down, ExtraKey: 3, Weapon: 63, Pos: pos}: want | 3<<16,
		&SpectatorSync{Keys: keys, LeftRight: left, UpDown: down, Pos: pos}:                          want,
	} {
		body, _ := new(Codec).Encode(m, Dialect{})
		if got, ok := PeekKeys(body); !ok || got != want {
			t.Errorf("%T: got %x, want %x", m, got, want)
		}
		for size := 1; size < len(body); size++ {
			if got, ok := PeekKeys(body[:size]); ok && got != want {
				t.Errorf("%T cut to %d bytes: got %x", m, size, got)
			}
		}
	}
}
