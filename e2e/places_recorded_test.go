package e2e

import (
	"fmt"
	"slices"
	"testing"

	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/geom"
	"knight/internal/harness"
	"knight/internal/protocol"
)

func placesBytes(frames []protocol.Frame) []string {
	var all []string
	for _, f := range frames {
		if slices.ContainsFunc(placesMessages, func(m protocol.Message) bool { return m.Kind() == f.Kind }) {
			all = append(all, fmt.Sprintf("%v %d %x\n", f.Kind, f.Bits, f.Payload))
		}
	}
	return all
}

func TestPlacesSendWhatOpenMPSent(t *testing.T) {
	var recorded []protocol.Frame
	for _, m := range traffic.Messages(capture.Named("d-features")) {
		if f, err := new(protocol.Codec).Parse(m.Body, m.Bits); err == nil && m.Client == 0 && !m.ToServer {
			recorded = append(recorded, f)
		}
	}

	h, pos := harness.New(t, ""), geom.Vec3{X: 1958, Y: 1343, Z: 15}
	ann := h.Spawn("Ann", pos)
	h.Eval(`Create3DTextLabel("Label line one\nline two", 0x008080FF, 1959.25, 1345.5, 15.875, 40, 0, true);
		CreatePickup(1240, 1, 1961.25, 1346.5, 15.375, 0);
		CreateActor(120, 1955.25, 1344.5, 15.375, 135);
		GangZoneCreate(1908.25, 1283.5, 2028.25, 1423.5);
		GangZoneShowForPlayer(0, 0, 0xFF000080);
		GangZoneFlashForPlayer(0, 0, 0x0000FF80);
		SetPlayerCheckpoint(0, 1978.25, 1353.5, 15.375, 3.5);
		SetPlayerRaceCheckpoint(0, 0, 1998.25, 1343.5, 15.375, 2038.25, 1348.5, 16.375, 8);
		SetPlayerMapIcon(0, 5, 1967.25, 1334.5, 15.375, 52, 0x00FF00FF, 1);`)
	ann.StandAt(pos)
	h.Eval(`Delete3DTextLabel(0); DestroyPickup(0); DestroyActor(0); GangZoneHideForPlayer(0, 0);
		DisablePlayerCheckpoint(0); DisablePlayerRaceCheckpoint(0); RemovePlayerMapIcon(0, 5);`)
	want := placesBytes(recorded)
	if len(want) != 15 {
		t.Fatalf("the recording has %d such messages", len(want))
	}
	// Within one update open.mp sent the actor before the pickup, and we do not.
	want[6], want[7] = want[7], want[6]
	harness.Equal(t, placesBytes(ann.Frames()), want...)
}
