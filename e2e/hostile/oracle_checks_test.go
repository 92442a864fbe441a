package hostile

import (
	"math"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// Each message goes to the witness as if the server's checks had missed it, and must break the rule beside it.
func TestOracleFindsEachBrokenRule(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `CreateVehicle(562, 2040, 1340, 10, 0, 1, 1, -1);`)
	witness := h.Spawn("Witness", meetingPoint)
	h.Spawn("Ann", meetingPoint)
	oracle := newOracle(t, witness.ID(), false)
	harness.Equal(t, oracle.judge(witness.Frames()))

	walk := func(sync protocol.OnFootSync) protocol.Message {
		sync.Rot = geom.Quat{W: 1}
		return &protocol.RelayedOnFootSync{Player: 1, OnFootSync: sync}
	}
	for _, c := range []struct {
		rule    string
		message protocol.Message
	}{
		{"position", walk(protocol.OnFootSync{Pos: geom.Vec3{X: 1e9}})},
		{"weapon", walk(protocol.OnFootSync{Weapon: 19})},
		{"fire key with goggles", walk(protocol.OnFootSync{Weapon: 44, Keys: 4})},
		{"object to surf on", walk(protocol.OnFootSync{SurfID: 2001})},
		{"RelayedOnFootSync of", walk(protocol.OnFootSync{Pos: geom.Vec3{X: float32(math.NaN())}})},
		{"sender", &protocol.RelayedAimSync{Player: 7, AimSync: protocol.AimSync{CameraMode: 4, Front: geom.Vec3{X: 1}}}},
		{"camera mode", &protocol.RelayedAimSync{Player: 1, AimSync: protocol.AimSync{CameraMode: 45, Front: geom.Vec3{X: 1}}}},
		{"seat", &protocol.RelayedPassengerSync{Player: 1, PassengerSync: protocol.PassengerSync{Vehicle: 1, Seat: 9}}},
		{"player hit", &protocol.RelayedBulletSync{Player: 1, BulletSync: protocol.BulletSync{Weapon: 24, HitKind: 1, HitID: 1}}},
		{"matrix", &protocol.RelayedUnoccupiedSync{Player: 1, UnoccupiedSync: protocol.UnoccupiedSync{Vehicle: 1}}},
		{"component", &protocol.PlayerVehicleEvent{Player: 1, Vehicle: 1, Event: 2, A: 1000}},
		{"trailer", &protocol.AttachTrailer{Vehicle: 1, Trailer: 1}},
		{"cause of death", &protocol.DeathMessage{Victim: 1, Reason: 99}},
		{"chat line", &protocol.PlayerChat{Player: 1, Text: "%n"}},
		{"game text", &protocol.GameText{Text: "a~"}},
		{"name", &protocol.SetPlayerName{Player: 1, Name: "A n"}},
	} {
		witness.Forget()
		h.Machine.Post(func() { h.World.Players.Get(witness.ID()).Send(c.message) })
		h.Settle()
		faults := oracle.judge(witness.Frames())
		if len(faults) != 1 || !strings.Contains(faults[0], " "+c.rule) && !strings.Contains(faults[0], "."+c.rule) {
			t.Errorf("want the fault %q, got %q", c.rule, faults)
		}
	}
}
