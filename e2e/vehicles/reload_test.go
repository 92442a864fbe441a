package vehicles

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestVehicleDriverHearsNothingOfTenReloads(t *testing.T) {
	s := newPairScene(t, `
		AddStaticVehicle(562, 3, 4, 0, 90, -1, -1); AddStaticVehicle(435, 9, 9, 0, 0, 1, 1); AddStaticVehicle(538, 30, 0, 0, 0, -1, -1);
		for (const v of GetVehicles()) { SetVehicleNumberPlate(v, "SAME"); SetVehicleToRespawn(v); }
		AddVehicleComponent(1, 1009); ChangeVehicleColor(1, -1, -1); ChangeVehiclePaintjob(1, 1); SetVehicleHealth(1, 2000);
		SetVehicleParamsEx(1, 1); SetVehiclePos(1, 5, 5, 0); SetVehicleZAngle(1, 10); AttachTrailerToVehicle(2, 1);
		const mark = p => { SetVehicleParamsForPlayer(1, p, 1, 0); };
		OnVehicleStreamIn((v, p) => mark(p)); OnPlayerResume(mark);`)
	s.ann.Send(changed(drivingAt(1, geom.Vec3{X: 33}), func(m *protocol.DriverSync) { m.VehicleHealth, m.Trailer = 640, 2 }))
	s.ann.Send(&protocol.VehicleEvent{Vehicle: 1, Event: 2, A: 1034})
	s.forget()
	for range 10 {
		s.Reload()
	}
	s.ExpectLogged(10, "reloaded")
	s.heard(s.ann)
	s.heard(s.bob)
	s.Expect("[GetVehicles().length, GetVehicleDriver(1), GetVehiclePos(1).x, GetVehicleHealth(1), GetVehicleComponentInSlot(1, 6), GetVehicleTrailer(1)]", "[6,0,33,640,1034,2]")
}

func TestVehicleReloadSendsWhatDiffers(t *testing.T) {
	const both = createElegy + "CreateVehicle(435, 9, 9, 0, 0, 1, 1, -1); SetVehicleNumberPlate(1, 'SAME');"
	s := newPairScene(t, both+"AddVehicleComponent(1, 1009); ChangeVehicleColor(1, 1, 2); ChangeVehiclePaintjob(1, 0); SetVehicleHealth(1, 500);")
	s.Save(eventsScript + both + "SetVehicleHealth(1, 700); AttachTrailerToVehicle(2, 1); SetVehicleParamsEx(1, 1); log.push(GetVehicleHealth(1));")
	s.events("700")
	s.heard(s.ann, &protocol.SetVehicleHealth{Vehicle: 1, Health: 700}, tuned(1, 3, 0), tuned(3, 7, 8),
		&protocol.AttachTrailer{Trailer: 2, Vehicle: 1}, paramsWith(func(m *protocol.SetVehicleParamsEx) { m.Engine = 1 }),
		&protocol.RemoveVehicleComponent{Vehicle: 1, Component: 1009})

	s.AllowErrors()
	s.Save(both + "SetVehicleHealth(1, 1); throw new Error('broken')")
	s.heard(s.ann)

	s.Eval("CreateVehicle(400, 900, 0, 0, 0, 0, 0, -1)")
	s.Save("")
	s.Expect("GetVehicles()", "[3]")
	harness.Equal(t, harness.Received[protocol.WorldVehicleRemove](s.ann), protocol.WorldVehicleRemove{Vehicle: 1}, protocol.WorldVehicleRemove{Vehicle: 2})
}

func TestVehicleRestartEmptiesTheSeats(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.annDrives()
	s.Eval("CreateVehicle(400, 0, 0, 0, 0, 0, 0, -1); GameModeExit()")
	s.Until("the new game", func() bool { return len(harness.Received[protocol.InitGame](s.ann)) > 0 })
	if models := harness.Received[protocol.InitGame](s.ann)[0].Models; models != [212]uint8{162: 1} {
		t.Errorf("got the counts %v", models)
	}
	s.Net.Run(40 * time.Second)
	s.events("")
	s.Expect("[GetVehicles(), GetVehicleDriver(1), GetPlayerVehicleID(0)]", "[[1],65535,0]")
}
