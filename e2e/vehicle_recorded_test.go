package e2e

import (
	"math"
	"slices"
	"testing"

	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/geom"
	"knight/internal/harness"
	"knight/internal/protocol"
)

// vehicleRecorded returns the messages of some kinds that one recorded client sent or got.
func vehicleRecorded(t *testing.T, name string, client int, toServer bool, kinds ...protocol.Message) (all []protocol.Message) {
	t.Helper()
	var codec protocol.Codec
	for _, raw := range traffic.Messages(capture.Named(name)) {
		frame, err := codec.Parse(raw.Body, raw.Bits)
		harness.Must(t, err)
		if raw.Client != client || raw.ToServer != toServer || !slices.ContainsFunc(kinds, func(m protocol.Message) bool { return m.Kind() == frame.Kind }) {
			continue
		}
		m := protocol.FromServer(frame.Kind)
		if toServer {
			m = protocol.FromClient(frame.Kind)
		}
		harness.Must(t, codec.Decode(m, frame, protocol.Dialect{}))
		if tuned, ok := m.(*protocol.PlayerVehicleEvent); ok && tuned.Event != protocol.EventRespray {
			tuned.B = 0 // open.mp leaves stray memory there
		}
		if added, ok := m.(*protocol.WorldVehicleAdd); ok {
			added.Angle = float32(math.Round(float64(added.Angle)*1000) / 1000) // it has been through a quaternion
		}
		all = append(all, m)
	}
	if len(all) == 0 {
		t.Fatal("nothing was recorded")
	}
	return all
}

func TestVehicleCallsSendWhatOpenMPSent(t *testing.T) {
	h := harness.New(t, "")
	here := geom.Vec3{X: 1960, Y: 1343, Z: 15}
	s := vehicleScene{Harness: h, t: t, ann: h.Spawn("Ann", here)}
	s.ann.Forget()
	h.Eval(`CreateVehicle(562, 1965.25, 1343.5, 15.375, 45, 1, 3, -1); SetVehicleNumberPlate(1, "KNIGHT1"); AddVehicleComponent(1, 1010)`)
	s.ann.StandAt(here)
	h.Eval(`AddVehicleComponent(1, 1080); ChangeVehicleColours(1, 6, 9); ChangeVehiclePaintjob(1, 1); SetVehicleHealth(1, 750);
		SetVehicleParamsEx(1, 1, 1, 0, 0, 1, 0, 1); UpdateVehicleDamageStatus(1, 17, 516, 1, 3);
		PutPlayerInVehicle(0, 1, 0); RemovePlayerFromVehicle(0); DestroyVehicle(1)`)
	s.heard(s.ann, vehicleRecorded(t, "d-features", 0, false,
		&protocol.WorldVehicleAdd{}, &protocol.SetNumberPlate{}, &protocol.PlayerVehicleEvent{}, &protocol.SetVehicleHealth{}, &protocol.SetVehicleParamsEx{},
		&protocol.SetVehicleDamage{}, &protocol.PutPlayerInVehicle{}, &protocol.RemovePlayerFromVehicle{}, &protocol.WorldVehicleRemove{})...)
}

func TestVehicleSyncIsRelayedAsOpenMPDid(t *testing.T) {
	h := harness.New(t, "CreateVehicle(411, 1966.25, 1346.5, 15.375, 180, 3, 6, -1)")
	here := geom.Vec3{X: 1960, Y: 1343, Z: 15}
	s := vehicleScene{h, t, h.Spawn("Ann", here), h.Spawn("Bob", here)}
	s.ann.StandAt(here)
	s.ann.Forget()
	want := vehicleRecorded(t, "c-two-players", 0, false, &protocol.RelayedDriverSync{})
	for _, m := range vehicleRecorded(t, "c-two-players", 1, true, &protocol.DriverSync{})[:len(want)] {
		s.bob.Send(m)
	}
	s.heard(s.ann, want...)
}
