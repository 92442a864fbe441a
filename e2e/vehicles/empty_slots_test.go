package vehicles

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestNullFromADatabaseIsNoTuning(t *testing.T) {
	h := harness.New(t, `CreateVehicle(560, 0, 0, 0, 0, 1, 1, -1)`)
	ann := h.Spawn("Ann", geom.Vec3{})
	ann.Forget()
	h.Expect(`[AddVehicleComponent(1, null), RemoveVehicleComponent(1, null), ChangeVehiclePaintjob(1, null), SetVehicleNumberPlate(1, null)]`,
		"[false,false,true,true]")
	harness.Equal(t, harness.Received[protocol.PlayerVehicleEvent](ann),
		protocol.PlayerVehicleEvent{Player: protocol.None, Event: protocol.EventPaintjob, Vehicle: 1, A: 3})
	harness.Equal(t, harness.Received[protocol.SetNumberPlate](ann), protocol.SetNumberPlate{Vehicle: 1})
}
