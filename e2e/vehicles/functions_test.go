package vehicles

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// eventsScript makes events() return, and forget, the vehicle events so far.
const eventsScript = `
let log = [];
globalThis.refuse = false;
globalThis.events = () => log.splice(0).join("; ");
for (const name of ["OnVehicleSpawn", "OnVehicleDeath", "OnVehicleStreamIn", "OnVehicleStreamOut", "OnPlayerEnterVehicle",
	"OnPlayerExitVehicle", "OnVehicleDamageStatusUpdate", "OnVehicleSirenStateChange", "OnEnterExitModShop", "OnVehicleMod",
	"OnVehiclePaintjob", "OnVehicleRespray", "OnTrailerUpdate", "OnUnoccupiedVehicleUpdate"])
	globalThis[name]((...args) => { log.push(name + " " + args); return !refuse; });
`

// createElegy is vehicle 1 of most tests. It has two seats.
const createElegy = "CreateVehicle(562, 3, 4, 0, 90, 7, 8, 30);"

// pairScene has Ann (0) at the origin and Bob (1) 20 m from her.
type pairScene struct {
	*harness.Harness
	t        *testing.T
	ann, bob *harness.Bot
}

func newPairScene(t *testing.T, script string) pairScene {
	t.Helper()
	h := harness.New(t, eventsScript+script)
	s := pairScene{h, t, h.Spawn("Ann", geom.Vec3{}), h.Spawn("Bob", geom.Vec3{X: 20})}
	s.ann.StandAt(geom.Vec3{})
	s.forget()
	return s
}

func (s pairScene) forget() {
	s.Eval("events()")
	s.ann.Forget()
	s.bob.Forget()
}

func (s pairScene) events(want string) {
	s.t.Helper()
	s.Expect("events()", `"`+want+`"`)
}

// vehicleMessages decodes all that a bot got but the clock, markers and sync on foot.
func vehicleMessages(t *testing.T, b *harness.Bot) (all []protocol.Message) {
	t.Helper()
	var codec protocol.Codec
	for _, frame := range b.Frames() {
		if id := frame.Kind.ID; frame.Kind.RPC && id == 60 || !frame.Kind.RPC && (id < 200 || id == 207 || id == 208) {
			continue
		}
		m := protocol.FromServer(frame.Kind)
		harness.Must(t, codec.Decode(m, frame, protocol.Dialect{}))
		all = append(all, m)
	}
	b.Forget()
	return all
}

// heard checks, and forgets, what a bot was sent.
func (s pairScene) heard(b *harness.Bot, want ...protocol.Message) {
	s.t.Helper()
	describe := func(all []protocol.Message) (text string) {
		for _, m := range all {
			text += fmt.Sprintf("\n\t%T %+v", m, m)
		}
		return text
	}
	if got := vehicleMessages(s.t, b); !reflect.DeepEqual(got, want) {
		s.t.Errorf("player %d got%s\nwant%s", b.ID(), describe(got), describe(want))
	}
}

func drivingAt(id uint16, pos geom.Vec3) *protocol.DriverSync {
	return &protocol.DriverSync{Vehicle: id, Pos: pos, Rot: geom.Quat{W: 1}, VehicleHealth: 1000, Health: 100}
}

func (s pairScene) annDrives() {
	s.t.Helper()
	s.ann.Send(drivingAt(1, geom.Vec3{X: 3, Y: 4}))
	s.Expect("GetVehicleDriver(1)", "0")
	s.forget()
}

func tuned(event, a, b uint32) protocol.Message {
	return &protocol.PlayerVehicleEvent{Player: protocol.None, Event: event, Vehicle: 1, A: a, B: b}
}

func paramsWith(change func(*protocol.SetVehicleParamsEx)) protocol.Message {
	unset := [4]int8{-1, -1, -1, -1}
	m := &protocol.SetVehicleParamsEx{
		Vehicle: 1, Engine: -1, Lights: -1, Alarm: -1, Locked: -1, Bonnet: -1, Boot: -1, Objective: -1, Siren: -1, Doors: unset, Windows: unset,
	}
	change(m)
	return m
}

func TestVehicleSettersReachViewersAndGetters(t *testing.T) {
	type params = protocol.SetVehicleParamsEx
	s := newPairScene(t, createElegy)
	far := s.Spawn("Far", geom.Vec3{X: 900})
	far.Forget()
	s.forget()
	doors := func(m *params) { m.Doors = [4]int8{1, 0, -1, 1} }
	windows := func(m *params) { doors(m); m.Windows = [4]int8{0, 1, -1, -1} }
	for _, c := range []struct {
		call, getter, want string
		message            protocol.Message
	}{
		{"SetVehiclePos(1, 6, 8, 0)", "[GetVehiclePos(1), GetVehicleDistanceFromPoint(1, 0, 0, 0)]", `[{"x":6,"y":8,"z":0},10]`, &protocol.SetVehiclePos{Vehicle: 1, Pos: geom.Vec3{X: 6, Y: 8}}},
		{"SetVehicleZAngle(1, 0)", "[GetVehicleZAngle(1), GetVehicleRotationQuat(1)]", `[0,{"w":1,"x":0,"y":0,"z":0}]`, &protocol.SetVehicleZAngle{Vehicle: 1}},
		{"SetVehicleHealth(1, 412.5)", "GetVehicleHealth(1)", "412.5", &protocol.SetVehicleHealth{Vehicle: 1, Health: 412.5}},
		{"LinkVehicleToInterior(1, 6)", "GetVehicleModel(1)", "562", &protocol.LinkVehicleToInterior{Vehicle: 1, Interior: 6}},
		{"UpdateVehicleDamageStatus(1, 1, 2, 4, 8)", "GetVehicleDamageStatus(1)", `{"panels":1,"doors":2,"lights":4,"tyres":8}`, &protocol.SetVehicleDamage{Vehicle: 1, Panels: 1, Doors: 2, Lights: 4, Tyres: 8}},
		{"AddVehicleComponent(1, 1009)", "GetVehicleComponentInSlot(1, CARMODTYPE_NITRO)", "1009", tuned(2, 1009, 0)},
		{"RemoveVehicleComponent(1, 1009)", "[GetVehicleComponentInSlot(1, 5), RemoveVehicleComponent(1, 0)]", "[0,false]", &protocol.RemoveVehicleComponent{Vehicle: 1, Component: 1009}},
		{"ChangeVehicleColours(1, 200, 0)", "GetVehicleComponentInSlot(1, 16)", "0", tuned(3, 200, 0)},
		{"ChangeVehiclePaintjob(1, 2)", "[1009, 5].map(GetVehicleComponentType)", "[5,-1]", tuned(1, 2, 0)},
		{"ChangeVehiclePaintjob(1, 255)", "[562, 522].map(m => VehicleCanHaveComponent(m, 1034))", "[true,false]", tuned(1, 3, 0)},
		{`SetVehicleNumberPlate(1, '{FF0000}A\0~k\n1')`, "IsVehicleStreamedIn(1, 0)", "true", &protocol.SetNumberPlate{Vehicle: 1, Text: "{FF0000}A #k 1"}},
		{"SetVehicleNumberPlate(1, 'ANN 1')", "[0, 2].map(p => IsVehicleStreamedIn(1, p))", "[true,false]", &protocol.SetNumberPlate{Vehicle: 1, Text: "ANN 1"}},
		{"SetVehicleParamsCarDoors(1, 1, 0, -1, true)", "GetVehicleParamsCarDoors(1)", `{"frontLeft":1,"frontRight":0,"rearLeft":-1,"rearRight":1}`, paramsWith(doors)},
		{"SetVehicleParamsCarWindows(1, false, 1)", "GetVehicleParamsCarWindows(1)", `{"frontLeft":0,"frontRight":1,"rearLeft":-1,"rearRight":-1}`, paramsWith(windows)},
		{"SetVehicleParamsEx(1, 0, 1, -1, 1, 0, 1)", "GetVehicleParamsEx(1)", `{"engine":0,"lights":1,"alarm":-1,"doors":1,"bonnet":0,"boot":1,"objective":-1}`,
			paramsWith(func(m *params) { windows(m); m.Engine, m.Lights, m.Locked, m.Bonnet, m.Boot = 0, 1, 1, 0, 1 })},
	} {
		s.Expect(c.call, "true")
		s.Expect(c.getter, c.want)
		s.heard(s.ann, c.message)
		s.heard(s.bob, c.message)
	}
	s.Eval("RepairVehicle(1)")
	s.heard(s.ann, &protocol.SetVehicleHealth{Vehicle: 1, Health: 1000}, &protocol.SetVehicleDamage{Vehicle: 1})
	s.Expect("[GetVehicleParamsEx(1).boot, GetVehicleParamsCarDoors(1).frontLeft]", "[0,-1]")
	s.heard(far)
}

func TestVehicleCallsForOnePlayer(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.Expect("SetVehicleVelocity(1, 1, 0, 0)", "false")
	s.annDrives()
	s.Eval("SetVehicleVelocity(1, 1, 0, 0); SetVehicleAngularVelocity(1, 0, 0, 2); SetVehicleParamsForPlayer(1, 0, 1, 0); DisableRemoteVehicleCollisions(0, 1)")
	s.heard(s.ann,
		&protocol.SetVehicleVelocity{Velocity: geom.Vec3{X: 1}}, &protocol.SetVehicleVelocity{Angular: true, Velocity: geom.Vec3{Z: 2}},
		paramsWith(func(m *protocol.SetVehicleParamsEx) { m.Objective, m.Locked = 1, 0 }), &protocol.DisableVehicleCollisions{Disable: true})
	s.heard(s.bob)
	s.Expect("GetVehicleParamsEx(1).objective", "-1")
}

func TestVehicleStreamsInWithAllThatWasSet(t *testing.T) {
	s := newPairScene(t, `
		CreateVehicle(535, 500, 0, 5, 30, 7, 8, -1, true); CreateVehicle(435, 510, 0, 5, 0, 1, 1, -1);
		AddVehicleComponent(1, 1009); AddVehicleComponent(1, 1115); ChangeVehiclePaintjob(1, 0); ChangeVehicleColor(1, 3, 4);
		SetVehicleNumberPlate(1, "LATE"); SetVehicleParamsEx(1, 1); LinkVehicleToInterior(1, 2); SetVehicleHealth(1, 600);
		UpdateVehicleDamageStatus(1, 1, 2, 3, 4); AttachTrailerToVehicle(2, 1);`)
	add := protocol.WorldVehicleAdd{
		Vehicle: 1, Model: 535, Pos: geom.Vec3{X: 500, Z: 5}, Angle: 30, Colour1: 7, Colour2: 8, Health: 600, Interior: 2,
		Panels: 1, Doors: 2, Lights: 3, Tyres: 4, AddSiren: true, Mods: [14]uint8{5: 10}, Paintjob: 1, Respray1: 3, Respray2: 4,
	}
	s.ann.StandAt(geom.Vec3{X: 320, Z: 800})
	s.heard(s.ann, &add,
		&protocol.PlayerVehicleEvent{Player: 0, Event: 2, Vehicle: 1, A: 1115}, &protocol.SetNumberPlate{Vehicle: 1, Text: "LATE"},
		paramsWith(func(m *protocol.SetVehicleParamsEx) { m.Engine = 1 }), &protocol.LinkVehicleToInterior{Vehicle: 1, Interior: 2},
		&protocol.WorldVehicleAdd{Vehicle: 2, Model: 435, Pos: geom.Vec3{X: 510, Z: 5}, Colour1: 1, Colour2: 1, Health: 1000, Respray1: -1, Respray2: -1},
		&protocol.AttachTrailer{Trailer: 2, Vehicle: 1}, &protocol.WorldPlayerRemove{Player: 1})
	s.events("OnVehicleStreamIn 1,0; OnVehicleStreamIn 2,0")

	s.Expect("SetVehicleVirtualWorld(2, 9), GetVehicleVirtualWorld(2)", "9")
	s.ann.StandAt(geom.Vec3{X: 320})
	s.heard(s.ann, &protocol.WorldVehicleRemove{Vehicle: 2})
	s.events("OnVehicleStreamOut 2,0")

	dl := s.JoinAs(client.Options{Name: "Late", DL: true})
	s.Do(dl.Spawn(0))
	dl.StandAt(geom.Vec3{X: 490})
	harness.Equal(t, harness.Received[protocol.WorldVehicleAdd](dl), add)
}

func TestVehicleArgumentsAndMissingVehicles(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.ExpectThrow("CreateVehicle(399, 0, 0, 0, 0, 0, 0, -1)", "CreateVehicle", "modelid", "400")
	s.Expect("[537, 0, -1].map(model => CreateVehicle(model, 0, 0, 0, 0, 0, 0, -1))", "[65535,65535,65535]")
	s.Expect("[1115, 0, -1].map(part => AddVehicleComponent(1, part))", "[false,false,false]")
	s.ExpectThrow("SetVehicleParamsEx(1, 'on')", "SetVehicleParamsEx", "engine")
	s.heard(s.ann)
	s.Expect("[GetVehiclePos(2), SetVehicleHealth(0, 1), IsValidVehicle(INVALID_VEHICLE_ID), IsValidVehicle(1), GetPlayerVehicleID(7)]", "[null,false,false,true,null]")
	s.ExpectThrow("for (;;) CreateVehicle(400, 900, 0, 0, 0, 0, 0, -1)", "CreateVehicle", "1999 vehicles")
	s.Expect("[GetVehiclePoolSize(), MAX_VEHICLES]", "[1999,2000]")
	s.Expect("GetVehicles().forEach(v => DestroyVehicle(v)), GetVehiclePoolSize()", "-1")
}

func TestVehicleSearchAndMeasures(t *testing.T) {
	h := harness.New(t, `for (const x of [50, 10, -30, 3000]) CreateVehicle(400, x, 0, 0, 0, 0, 0, -1); SetVehicleVirtualWorld(2, 5);`)
	h.Expect("[GetVehiclesInRange(0, 0, 0, 50), GetVehiclesInRange(0, 0, 0, 50, 0), GetVehiclesInRange(0, 0, 45, 50)]", "[[2,3,1],[3,1],[2]]")
	h.Expect("[GetNearestVehicle(9000, 0, 0), GetNearestVehicle(9000, 0, 0, 100), GetNearestVehicle(50, 0, 0, 100, 5)]", "[4,null,2]")
	h.Expect(`[VEHICLE_MODEL_INFO_SIZE, VEHICLE_MODEL_INFO_PETROLCAP, VEHICLE_MODEL_INFO_REAR_BUMPER_Z]
		.map(kind => Object.values(GetVehicleModelInfo(400, kind)).map(n => n.toFixed(2)).join(" "))`,
		`["2.33 5.12 1.64","-1.10 -2.06 -0.07","-0.46 -0.46 -0.46"]`)
	h.Expect("[GetVehicleModelInfo(612, 1), GetVehicleModelInfo(400, 10), GetVehicleModelInfo(611, 1).x.toFixed(2)]", `[null,null,"2.13"]`)
}

func TestVehicleRandomColoursSuitTheModel(t *testing.T) {
	h := harness.New(t, `for (let i = 0; i < 40; i++) CreateVehicle(400, i, 0, 0, 0, -1, 77, -1)`)
	seen := map[uint8]bool{}
	for _, m := range harness.Received[protocol.WorldVehicleAdd](h.Spawn("Ann", geom.Vec3{})) {
		seen[m.Colour1] = true
		if !strings.Contains(" 4 123 113 101 75 62 40 36 ", fmt.Sprintf(" %d ", m.Colour1)) || m.Colour2 != 77 {
			t.Errorf("a Landstalker in %d and %d", m.Colour1, m.Colour2)
		}
	}
	if len(seen) < 4 {
		t.Errorf("only the colours %v", seen)
	}
}

func TestVehicleCountsAndRulesReachJoiners(t *testing.T) {
	h := harness.New(t, `for (let i = 0; i < 300; i++) AddStaticVehicle(411, i, 0, 0, 0, 0, 0);
		AddStaticVehicle(538, 0, 0, 0, 0, 0, 0); ManualVehicleEngineAndLights(); EnableVehicleFriendlyFire();`)
	h.Reload()
	h.Eval("DestroyVehicle(CreateVehicle(400, 0, 0, 0, 0, 0, 0, -1))")
	game := harness.Received[protocol.InitGame](h.Join("Ann"))[0]
	if want := [212]uint8{11: 255, 138: 1, 170: 3}; game.Models != want || !game.ManualEngine || !game.FriendlyFire {
		t.Errorf("got %+v", game)
	}
}

func TestVehicleTrainsTakeFourIds(t *testing.T) {
	s := newPairScene(t, `for (const x of [900, 900, 900]) CreateVehicle(400, x, 0, 0, 0, 0, 0, -1);
		DestroyVehicle(2); AddStaticVehicleEx(538, 5, 0, 0, 180, 1, 1, 1);`)
	s.Expect("GetVehicles().map(v => v + ':' + GetVehicleModel(v)).join()", `"1:400,3:400,4:538,5:570,6:570,7:570"`)
	s.Expect("[DestroyVehicle(5), PutPlayerInVehicle(1, 6, 0), PutPlayerInVehicle(1, 6, 1)]", "[false,false,true]")
	s.heard(s.bob, &protocol.PutPlayerInVehicle{Vehicle: 6, Seat: 1})
	s.ann.Send(drivingAt(4, geom.Vec3{X: 700}))
	s.Net.Run(time.Second)
	s.bob.Send(&protocol.PassengerSync{Vehicle: 6, Seat: 1})
	s.Expect("[GetVehiclePos(7).x, GetPlayerPos(1).x, GetPlayerVehicleID(1)]", "[700,700,6]")

	s.ann.StandAt(geom.Vec3{X: 700})
	s.Net.Run(5 * time.Second)
	s.Expect("GetVehiclePos(4).x", "700")
	s.bob.Forget()
	s.Expect("DestroyVehicle(4), [GetVehicles(), IsPlayerInAnyVehicle(1)]", "[[1,3],false]")
	s.heard(s.bob, &protocol.SetCameraBehindPlayer{}, &protocol.WorldVehicleRemove{Vehicle: 4})
}

func TestVehicleRespawnsOnlyAfterUseAndRest(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.Net.Run(35 * time.Second)
	s.events("")
	s.Eval("AddVehicleComponent(1, 1009); ChangeVehicleColor(1, 1, 1); ChangeVehiclePaintjob(1, 1); SetVehicleParamsEx(1, 1); SetVehicleNumberPlate(1, 'KEPT')")
	for range 2 {
		s.ann.Send(drivingAt(1, geom.Vec3{X: 40}))
		s.ann.StandAt(geom.Vec3{X: 40})
		s.Net.Run(28 * time.Second)
		s.events("")
	}
	s.forget()
	s.Net.Run(2 * time.Second)
	s.events("OnVehicleStreamOut 1,0; OnVehicleStreamOut 1,1; OnVehicleSpawn 1")
	s.rejects(s.ann, drivingAt(1, geom.Vec3{X: 40}), "no_such_entity")
	s.bob.StandAt(geom.Vec3{X: 20})
	s.heard(s.bob, &protocol.WorldVehicleRemove{Vehicle: 1},
		&protocol.WorldVehicleAdd{Vehicle: 1, Model: 562, Pos: geom.Vec3{X: 3, Y: 4}, Angle: 90, Colour1: 7, Colour2: 8, Health: 1000, Respray1: -1, Respray2: -1},
		&protocol.SetNumberPlate{Vehicle: 1, Text: "KEPT"})
}

func TestVehicleDiesOnceEmpty(t *testing.T) {
	s := newPairScene(t, createElegy)
	burnt := drivingAt(1, geom.Vec3{})
	burnt.VehicleHealth = -5
	s.ann.Send(burnt)
	s.Net.Run(12 * time.Second)
	s.events("")
	s.ann.StandAt(geom.Vec3{})
	s.events("OnVehicleDeath 1,0")
	s.rejects(s.bob, &protocol.VehicleDestroyed{Vehicle: 1}, "not_allowed")
	s.Net.Run(9 * time.Second)
	s.events("")
	s.Net.Run(time.Second)
	s.events("OnVehicleStreamOut 1,0; OnVehicleStreamOut 1,1; OnVehicleSpawn 1")

	s.bob.StandAt(geom.Vec3{})
	s.bob.Send(&protocol.VehicleDestroyed{Vehicle: 1})
	s.events("OnVehicleStreamIn 1,1; OnVehicleDeath 1,1")
	s.Eval("DestroyVehicle(1)")
	s.Net.Run(11 * time.Second)
	s.events("OnVehicleStreamOut 1,1")
}

func TestAWreckForgetsAReporterWhoLeaves(t *testing.T) {
	s := newPairScene(t, createElegy)
	s.Eval("PutPlayerInVehicle(1, 1, 1)")
	s.bob.Send(&protocol.PassengerSync{Vehicle: 1, Seat: 1, Health: 100})
	burnt := drivingAt(1, geom.Vec3{})
	burnt.VehicleHealth = -5
	s.ann.Send(burnt)
	s.Net.Run(time.Second)
	s.ann.Close()
	s.Net.Run(time.Minute) // until her id is free again
	for _, held := range s.Leftovers() {
		if strings.Contains(held, "reporter") {
			t.Errorf("the server still holds %s", held)
		}
	}

	harness.Equal(t, []int{s.Join("Heir").ID()}, 0)
	s.forget()
	s.bob.StandAt(geom.Vec3{})
	s.events("OnVehicleDeath 1,65535")
}

func TestVehicleHandlersMayDestroyIt(t *testing.T) {
	siren := drivingAt(1, geom.Vec3{})
	siren.Siren = true
	for handler, m := range map[string]protocol.Message{
		"OnVehicleSirenStateChange":   siren,
		"OnPlayerUpdate":              drivingAt(1, geom.Vec3{}),
		"OnPlayerExitVehicle":         &protocol.ExitVehicle{Vehicle: 1},
		"OnVehicleDamageStatusUpdate": &protocol.VehicleDamage{Vehicle: 1},
		"OnVehicleMod":                &protocol.VehicleEvent{Vehicle: 1, Event: 2, A: 1009},
		"OnVehicleRespray":            &protocol.VehicleEvent{Vehicle: 1, Event: 3},
		"OnVehicleStreamOut":          nil,
	} {
		t.Run(handler, func(t *testing.T) {
			s := newPairScene(t, createElegy)
			s.annDrives()
			s.Eval(handler + "(() => { PutPlayerInVehicle(1, 1, 0); DestroyVehicle(1); })")
			if m != nil {
				s.ann.Send(m)
			} else {
				s.Eval("SetVehicleToRespawn(1)")
			}
			s.Expect("[GetVehicles(), GetPlayerVehicleID(0), GetPlayerVehicleID(1), events().includes('Spawn')]", "[[],0,0,false]")
			all := vehicleMessages(t, s.bob)
			harness.Equal(t, all[len(all)-1:], protocol.Message(&protocol.WorldVehicleRemove{Vehicle: 1}))
		})
	}
}
