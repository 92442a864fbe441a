package world

import (
	"maps"
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// walkTo puts a bot somewhere, and gives the streamer time to follow.
func walkTo(h *harness.Harness, b *harness.Bot, x float32) {
	b.StandAt(geom.Vec3{X: x})
	h.Net.Run(time.Second)
}

// modelsShown replays a bot's messages into its objects' models, by id.
func modelsShown(t *testing.T, b *harness.Bot, has map[uint16]int32) []int32 {
	t.Helper()
	for _, m := range objectTraffic(t, b) {
		switch m := m.(type) {
		case *protocol.CreateObject:
			if has[m.Object] != 0 {
				t.Errorf("id %d was used twice", m.Object)
			}
			has[m.Object] = m.Model
		case *protocol.DestroyObject:
			delete(has, m.Object)
		}
	}
	return slices.Sorted(maps.Values(has))
}

func TestStreamerChoosesTheAudience(t *testing.T) {
	h := harness.New(t, `globalThis.at = (model, x, ...rest) => CreateDynamicObject(model, x, 0, 0, 0, 0, 0, ...rest);
		at(1, 299); at(2, 301); at(3, 0, 7); at(4, 0, -1, 5); at(5, 20, -1, -1, -1, 10); at(6, 9000, -1, -1, -1, -1);
		at(7, 0, -1, -1, -1, 300, 0, CreateDynamicCircle(15, 0, 1)); at(8, 1000, -1, -1, -1, 1000)`)
	ann, has := h.Spawn("Ann", geom.Vec3{}), map[uint16]int32{}
	h.Join("Bob")
	h.Expect(`[at(9, 0, -1, -1, 0), at(10, 0, -1, -1, 1), at(11, 0, -1, -1, 2), at(12, 0, -1, -1, -1, 300, 0, 2)]`, "[9,10,null,null]")
	walkTo(h, ann, 0)
	harness.Equal(t, modelsShown(t, ann, has), 1, 6, 8, 9)
	walkTo(h, ann, 15)
	harness.Equal(t, modelsShown(t, ann, has), 1, 2, 5, 6, 7, 8, 9)
	h.Eval(`DestroyDynamicArea(1); DestroyDynamicObject(1); SetDynamicObjectPos(2, 400, 0, 0); Kick(1)`)
	body := h.World.Avatars.Of(h.World.Players.Get(0))
	body.World, body.Interior = 7, 5
	h.Net.Run(time.Second)
	harness.Equal(t, modelsShown(t, ann, has), 3, 4, 5, 6, 8, 9)
	h.Expect(`[1, 9, 10].map(IsValidDynamicObject)`, "[false,true,false]")
}

func TestStreamerPacesAndKeepsToTheClientsRoom(t *testing.T) {
	h := harness.New(t, `for (let n = 2100; n > 0; n--) CreateDynamicObject(n, n / 10, 0, 0, 0, 0, 0);
		CreateDynamicObject(9999, 290, 0, 0, 0, 0, 0, -1, -1, -1, 300, 0, -1, 1)`)
	ann, has := h.Spawn("Ann", geom.Vec3{}), map[uint16]int32{}
	h.Net.Run(250 * time.Millisecond)
	first := harness.Received[protocol.CreateObject](ann)
	if len(first) < 100 || len(first) > 200 || first[0].Model != 9999 {
		t.Fatalf("%d objects came in 300 ms", len(first))
	}
	for n, m := range first[1:] {
		if int(m.Model) != n+1 {
			t.Fatalf("object %d came in place %d", m.Model, n+1)
		}
	}
	h.Net.Run(3 * time.Second)
	if models := modelsShown(t, ann, has); len(models) != 999 || models[997] != 998 {
		t.Fatalf("she has %d objects: %v", len(models), models)
	}

	// The script's ids are what they would be without the streamer.
	h.Expect(`[IsValidPlayerObject(0, 999), CreateObject(5000, 0, 0, 0, 0, 0, 0), CreatePlayerObject(0, 5001, 0, 0, 0, 0, 0, 0)]`, "[false,1,2]")
	h.Net.Run(time.Second)
	harness.Equal(t, modelsShown(t, ann, has)[995:], 996, 5000, 5001, 9999)
	h.Eval(`DestroyObject(1)`)
	h.Net.Run(time.Second)
	harness.Equal(t, modelsShown(t, ann, has)[995:], 996, 997, 5001, 9999)

	dl := h.JoinAs(client.Options{Name: "New", DL: true})
	h.Eval(`Streamer_Update(1)`)
	h.Net.Run(3 * time.Second)
	if n := len(modelsShown(t, dl, map[uint16]int32{})); n != 1999 {
		t.Errorf("0.3.DL has %d objects", n)
	}
}

func TestStreamerLooksAhead(t *testing.T) {
	h := harness.New(t, `CreateDynamicObject(1, 0, 0, 0, 0, 0, 0); CreateDynamicObject(2, 2000, 0, 0, 0, 0, 0)`)
	ann, has := h.Spawn("Ann", geom.Vec3{}), map[uint16]int32{}
	h.Eval(`Streamer_UpdateEx(0, 2000, 0, 0)`)
	ann.Send(&protocol.OnFootSync{Rot: geom.Quat{W: 1}, Health: 100}) // from before the teleport
	h.Net.Run(300 * time.Millisecond)
	harness.Equal(t, modelsShown(t, ann, has), 2)
	h.Net.Run(time.Second)
	harness.Equal(t, modelsShown(t, ann, has), 1)

	h.Eval(`Streamer_UpdateEx(0, 2000, 0, 0, -1, -1, STREAMER_TYPE_OBJECT, 1500)`)
	harness.Equal(t, harness.Received[protocol.SetPlayerPos](ann), protocol.SetPlayerPos{Pos: geom.Vec3{X: 2000}})
	harness.Equal(t, harness.Received[protocol.TogglePlayerControllable](ann), protocol.TogglePlayerControllable{})
	ann.Forget()
	h.Net.Run(1500 * time.Millisecond)
	harness.Equal(t, harness.Received[protocol.TogglePlayerControllable](ann), protocol.TogglePlayerControllable{On: true})
}

func TestStreamerObjectsMoveAndChange(t *testing.T) {
	h := harness.New(t, recordEvents("OnDynamicObjectMoved", "OnObjectMoved", "OnPlayerObjectMoved")+
		`CreateDynamicObject(980, 500, 0, 0, 0, 0, 0); SetDynamicObjectMaterialText(1, 2, "Lift")`)
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Expect(`[MoveDynamicObject(1, 0, 0, 0, 100), IsDynamicObjectMoving(1)]`, "[5000,true]")
	h.Net.Run(3 * time.Second)
	sent := objectTraffic(t, ann)
	if len(sent) != 2 {
		t.Fatalf("she got %+v", sent)
	}
	created, moving := sent[0].(*protocol.CreateObject), sent[1].(*protocol.MoveObject)
	if created.Pos.X > 300 || created.Pos.X < 250 || created.Materials[0].Slot != 2 || moving.From != created.Pos || moving.Object != 999 {
		t.Errorf("it came as %+v, %+v", created, moving)
	}
	h.Net.Run(2 * time.Second)
	h.Expect(`SetDynamicObjectRot(1, 0, 0, 9); SetDynamicObjectMaterial(1, 0, 5, "a", "b"); StopDynamicObject(1);
		[GetDynamicObjectPos(1).x, GetDynamicObjectRot(1).z, heard()]`, `[0,9,"OnDynamicObjectMoved 1"]`)
	expectTraffic(t, ann, &protocol.SetObjectRot{Object: 999, Rot: geom.Vec3{Z: 9}},
		&protocol.SetObjectMaterial{Object: 999, Material: protocol.Material{Type: 1, Model: 5, TXD: "a", Texture: "b"}}, &protocol.StopObject{Object: 999})
	h.Eval(`SetDynamicObjectNoCameraCol(1)`)
	if again := harness.Received[protocol.CreateObject](ann); len(again) != 1 || !again[0].NoCameraCollision {
		t.Errorf("she got %+v", again)
	}
}

func TestStreamerPickupsLabelsAndIcons(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerPickUpDynamicPickup", "OnPlayerPickUpPickup")+`
		CreateDynamicPickup(1240, 1, 900, 0, 0); CreateDynamicPickup(1242, 2, 1, 0, 0);
		CreateDynamic3DTextLabel("Shop", 255, 1, 0, 0, 20);
		for (let x = 1; x <= 101; x++) CreateDynamicMapIcon(x, 0, 0, 52, 0)`)
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Net.Run(time.Second)
	pickups := harness.Received[protocol.CreatePickup](ann)
	harness.Equal(t, pickups, protocol.CreatePickup{Pickup: pickups[0].Pickup, Model: 1242, Type: 2, Pos: geom.Vec3{X: 1}})
	ann.Send(&protocol.PickedUpPickup{})
	h.Expect(`[heard(), IsValidPickup(0), IsValidPlayer3DTextLabel(0, 0)]`, `["OnPlayerPickUpDynamicPickup 0,2",false,false]`)
	if icons := harness.Received[protocol.SetMapIcon](ann); len(icons) != 100 || icons[99].Pos.X != 100 {
		t.Errorf("she has the icons %+v", icons)
	}

	ann.Forget()
	h.Eval(`SetPlayerMapIcon(0, 99, -1, 0, 0, 6, 0); UpdateDynamic3DTextLabelText(1, 255, "Closed"); DestroyDynamicPickup(2)`)
	h.Net.Run(time.Second)
	// The nearest icon had that slot, and takes the farthest one's.
	if icons := harness.Received[protocol.SetMapIcon](ann); len(icons) != 2 || icons[1].Pos.X != 1 || icons[1].Icon != 0 {
		t.Errorf("she got the icons %+v", icons)
	}
	if labels := harness.Received[protocol.Create3DTextLabel](ann); len(labels) != 1 || labels[0].Text != "Closed" {
		t.Errorf("she got the labels %+v", labels)
	}
	harness.Equal(t, harness.Received[protocol.DestroyPickup](ann), protocol.DestroyPickup{})

	ann.Forget()
	h.Expect(`DestroyDynamic3DTextLabel(1); DestroyDynamicMapIcon(1);
		[IsValidDynamic3DTextLabel(1), IsValidDynamicMapIcon(1), IsValidDynamicMapIcon(2), IsValidDynamicPickup(1)]`, "[false,false,true,true]")
	harness.Equal(t, []int{len(harness.Received[protocol.Delete3DTextLabel](ann)), len(harness.Received[protocol.RemoveMapIcon](ann))}, 1, 1)
}

func TestStreamerLabelsFollowTheirCarriers(t *testing.T) {
	h := harness.New(t, `CreateDynamic3DTextLabel("Taxi", 255, 0, 0, 1, 20, 65535, CreateVehicle(420, 2000, 0, 0, 0, 1, 1, -1))`)
	ann, bob := h.Spawn("Ann", geom.Vec3{X: 1000}), h.Spawn("Bob", geom.Vec3{})
	h.Eval(`CreateDynamic3DTextLabel("Boss", 255, 0, 0, 1, 20, 1)`)
	walkTo(h, ann, 1000)
	harness.Equal(t, harness.Received[protocol.Create3DTextLabel](ann))
	walkTo(h, bob, 2000)
	walkTo(h, ann, 2001)
	labels := harness.Received[protocol.Create3DTextLabel](ann)
	if len(labels) != 2 || labels[0].Vehicle != 1 || labels[1].Player != 1 {
		t.Fatalf("she got %+v", labels)
	}
	h.Eval(`Kick(1); DestroyVehicle(1)`)
	h.Net.Run(time.Second)
	if gone := harness.Received[protocol.Delete3DTextLabel](ann); len(gone) != 2 {
		t.Errorf("she lost %+v", gone)
	}
}

func TestStreamerCheckpoints(t *testing.T) {
	for name, create := range map[string]string{"CP": "CreateDynamicCP(x, 0, 0, 3, 0)", "RaceCP": "CreateDynamicRaceCP(0, x, 0, 0, 1, 1, 1, 3, 0)"} {
		enter, leave := "OnPlayerEnterDynamic"+name, "OnPlayerLeaveDynamic"+name
		h := harness.New(t, recordEvents(enter, leave, "OnPlayerEnterCheckpoint", "OnPlayerEnterRaceCheckpoint")+`for (const x of [10, 100]) `+create)
		ann := h.Spawn("Ann", geom.Vec3{})
		for _, x := range []float32{0, 10, 90, 100} {
			walkTo(h, ann, x)
		}
		h.Expect(`[heard(), IsPlayerInDynamic`+name+`(0, 1), IsPlayerInDynamic`+name+`(0, 2)]`, `["`+enter+` 0,1; `+leave+` 0,1; `+enter+` 0,2",false,true]`)
		if n := len(harness.Received[protocol.SetCheckpoint](ann)) + len(harness.Received[protocol.SetRaceCheckpoint](ann)); n != 2 {
			t.Errorf("%s: she was shown %d", name, n)
		}
		h.World.Avatars.Of(h.World.Players.Get(0)).World = 1
		h.Net.Run(time.Second)
		h.Expect(`DestroyDynamic`+name+`(1); [heard(), [1, 2].map(IsValidDynamic`+name+`)]`, `["`+leave+` 0,2",[false,true]]`)
	}
}

func TestStreamerAreaShapes(t *testing.T) {
	h := harness.New(t, "")
	for _, c := range []struct{ area, in, out string }{
		{"Circle(10, 0, 5)", "15, 0, 9999", "14, 4, 0"},
		{"Cylinder(10, 0, 1, 2, 5)", "15, 0, 2", "10, 0, 3"},
		{"Sphere(10, 0, 1, 5)", "10, 3, 5", "10, 3, 6"},
		{"Rectangle(10, 20, 0, 0)", "10, 20, -500", "11, 5, 0"},
		{"Cube(0, 0, 1, 10, 20, 2)", "5, 15, 1.5", "5, 15, 0"},
		{"Polygon([0, 0, 10, 0, 10, 10, 5, 2, 0, 10])", "1, 5, 9999", "5, 5, 0"},
		{"Polygon([0, 0, 0, 10, 10, 0], -Infinity, 5)", "5, 5, -9999", "1, 1, 6"},
	} {
		h.Expect(`{ const a = CreateDynamic`+c.area+`; [IsPointInDynamicArea(a, `+c.in+`), IsPointInDynamicArea(a, `+c.out+`)] }`, "[true,false]")
	}
	h.ExpectThrow(`CreateDynamicPolygon([0, 0, 1, 1])`, "points", "three corners")
}

func TestStreamerAreaEvents(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerEnterDynamicArea", "OnPlayerLeaveDynamicArea")+`
		CreateDynamicRectangle(5, -9000, 9000, 9000); CreateDynamicCircle(10, 0, 2, -1, -1, -1, 5);
		CreateDynamicSphere(20, 0, 0, 2); CreateDynamicCircle(20, 0, 2); CreateDynamicCircle(10, 0, 2, 3);
		const trap = OnPlayerEnterDynamicArea((p, a) => { if (a == 3) { trap.remove(); DestroyDynamicArea(3); DestroyDynamicArea(4) } });
		globalThis.brief = () => heard().replace(/OnPlayer|DynamicArea 0,/g, "")`)
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Expect(`IsPlayerInAnyDynamicArea(0)`, "false")
	ann.StandAt(geom.Vec3{X: 10})
	h.Expect(`[brief(), IsPlayerInDynamicArea(0, 2), IsPlayerInAnyDynamicArea(0)]`, `["Enter2; Enter1",true,true]`)
	ann.StandAt(geom.Vec3{X: 20})
	h.Expect(`[brief(), IsValidDynamicArea(3)]`, `["Leave2; Enter3; Leave3",false]`)
	h.Expect(`CreateDynamicCircle(20, 0, 1); [IsPlayerInDynamicArea(0, 3), IsPlayerInDynamicArea(0, 3, true)]`, "[false,true]")
	h.Net.Run(time.Second)
	h.Expect(`brief()`, `"Enter3"`)
}

func TestStreamerAcrossReloads(t *testing.T) {
	script := func(text string) string {
		return recordEvents("OnPlayerEnterDynamicArea", "OnPlayerEnterDynamicCP") + `
			const area = CreateDynamicPolygon([-9, -9, 9, -9, 0, 9]);
			SetDynamicObjectMaterialText(CreateDynamicObject(980, 0, 0, 0, 0, 0, 0, -1, -1, -1, 300, 0, area), 0, "` + text + `");
			UpdateDynamic3DTextLabelText(CreateDynamic3DTextLabel("?", 255, 0, 0, 0, 9), 255, "` + text + `");
			CreateDynamicPickup(1240, 1, 0, 0, 0); CreateDynamicMapIcon(0, 0, 0, 52, 0);
			CreateDynamicCP(0, 0, 0, 3); CreateDynamicRaceCP(0, 0, 0, 0, 0, 0, 0, 3);
			const greet = (p) => CreateDynamicObject(981, 0, 0, 0, 0, 0, 0, -1, -1, p);
			OnPlayerConnect(greet); OnPlayerResume(greet);`
	}
	h := harness.New(t, script("Shop"))
	ann := h.Spawn("Ann", geom.Vec3{})
	walkTo(h, ann, 0)
	after := func(script string) (ids []uint8) {
		ann.Forget()
		h.Save(script)
		h.Net.Run(time.Second)
		for _, f := range ann.Frames() {
			if f.Kind.RPC {
				ids = append(ids, f.Kind.ID)
			}
		}
		return ids
	}
	harness.Equal(t, after(script("Shop")))
	h.Expect(`[heard(), IsPlayerInDynamicArea(0, 1), IsPlayerInDynamicCP(0, 1)]`, `["",true,true]`)
	harness.Equal(t, after(script("Bar")), 84, 58, 36)
	harness.Equal(t, after(""), 47, 58, 63, 144, 37, 39, 47)
}

func TestStreamerAllocatesNothingForASync(t *testing.T) {
	h := harness.New(t, `CreateDynamicCircle(0, 0, 5); CreateDynamicPolygon([-9, -9, 9, -9, 0, 9]); CreateDynamicObject(980, 0, 0, 0, 0, 0, 0)`)
	h.Spawn("Ann", geom.Vec3{})
	h.Expect(`IsPlayerInDynamicArea(0, 2)`, "true")
	p := h.World.Players.Get(0)
	if n := testing.AllocsPerRun(100, func() {
		for moved := range h.World.Avatars.Moved.All() {
			moved(p)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestStreamerObjectsCanBeShot(t *testing.T) {
	h := harness.New(t, `CreateDynamicObject(980, 0, 0, 0, 0, 0, 0);
		OnPlayerWeaponShot((p, weapon, type, id) => { globalThis.hit = [type, id === INVALID_OBJECT_ID] })`)
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Eval(`Streamer_Update(0); GivePlayerWeapon(0, 24, 9)`)
	ann.Send(&protocol.BulletSync{HitKind: 3, HitID: 999, Weapon: 24})
	h.Expect(`hit`, "[4,true]")
}
