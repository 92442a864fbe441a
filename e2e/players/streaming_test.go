package players

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestPlayersSeeEachOtherOnlyNearby(t *testing.T) {
	h := harness.New(t, "")
	ann, bob := h.Spawn("Ann", geom.Vec3{X: 10}), h.Spawn("Bob", geom.Vec3{X: 209, Z: 900})
	if added := harness.Received[protocol.WorldPlayerAdd](bob); len(added) != 1 || added[0].Pos.X != 10 {
		t.Fatalf("Bob was told of %+v", added)
	}
	ann.StandAt(geom.Vec3{X: 9})
	if syncs := harness.Received[protocol.RelayedOnFootSync](bob); len(syncs) != 1 || syncs[0].Pos.X != 9 {
		t.Errorf("Bob got the syncs %+v", syncs)
	}
	harness.Equal(t, harness.Received[protocol.RelayedOnFootSync](ann))

	bob.StandAt(geom.Vec3{X: 210})
	harness.Equal(t, harness.Received[protocol.WorldPlayerRemove](bob), protocol.WorldPlayerRemove{Player: 0})
}
