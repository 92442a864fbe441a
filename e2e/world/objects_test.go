package world

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// objectTraffic takes the messages about objects that a bot has had, decoded.
func objectTraffic(t *testing.T, b *harness.Bot) []protocol.Message {
	t.Helper()
	var all []protocol.Message
	var codec protocol.Codec
	for _, frame := range b.Frames() {
		for _, m := range []protocol.Message{
			&protocol.CreateObject{}, &protocol.DestroyObject{}, &protocol.SetObjectPos{}, &protocol.SetObjectRot{},
			&protocol.MoveObject{}, &protocol.StopObject{}, &protocol.SetObjectMaterial{}, &protocol.AttachObjectToPlayer{},
			&protocol.SetAttachedObject{}, &protocol.BeginObjectEdit{}, &protocol.BeginObjectSelect{},
			&protocol.BeginAttachedObjectEdit{}, &protocol.CancelEdit{}, &protocol.RemoveBuilding{},
		} {
			if m.Kind() == frame.Kind {
				harness.Must(t, codec.Decode(m, frame, protocol.Dialect{}))
				all = append(all, m)
			}
		}
	}
	b.Forget()
	return all
}

func expectTraffic(t *testing.T, b *harness.Bot, want ...protocol.Message) {
	t.Helper()
	show := func(list []protocol.Message) (lines []string) {
		for _, m := range list {
			lines = append(lines, fmt.Sprintf("%T%+v", m, m))
		}
		return lines
	}
	harness.Equal(t, show(objectTraffic(t, b)), show(want)...)
}

func objectAt(id uint16, model int32, x float32, edits ...func(*protocol.CreateObject)) *protocol.CreateObject {
	m := &protocol.CreateObject{Object: id, Model: model, Pos: geom.Vec3{X: x}, ToVehicle: protocol.None, ToObject: protocol.None}
	for _, edit := range edits {
		edit(m)
	}
	return m
}

func TestObjectsEqualTheRecording(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	h.Expect(`RemoveBuildingForPlayer(0, 615, 1958.25, 1343.5, 15.375, 200);
		CreateObject(19353, 1960.25, 1339.5, 15.375, 10, 20, 30, 150);
		SetObjectMaterial(1, 0, 19341, "egg_texts", "easter_egg01", 0xFF112233);
		SetObjectMaterialText(1, "Material text", 1, 90, "Arial", 28, true, 0xFFFF8200, 0xFF000000, 1);
		const ms = MoveObject(1, 1960.25, 1339.5, 55.375, 2.5, 10, 20, 90);
		SetPlayerAttachedObject(0, 0, 19066, 2, 0.125, 0.25, 0.0625, 90, 45, 10, 1, 1.25, 2, 0xFF00FF00, 0xFF0000FF);
		DestroyObject(1); ms`, "16000")

	note := func(list []string, f protocol.Frame) []string {
		if f.Kind.RPC && slices.Contains([]uint8{43, 44, 47, 84, 99, 113}, f.Kind.ID) {
			return append(list, fmt.Sprintf("%d %x", f.Kind.ID, f.Payload))
		}
		return list
	}
	var got, want []string
	var codec protocol.Codec
	for _, m := range traffic.Messages(capture.Named("d-features")) {
		if f, err := codec.Parse(m.Body, m.Bits); err == nil && !m.ToServer && m.Client == 0 {
			want = note(want, f)
		}
	}
	for _, f := range ann.Frames() {
		got = note(got, f)
	}
	harness.Equal(t, got, want...)
}

func TestObjectSetters(t *testing.T) {
	h := harness.New(t, `CreateObject(980, 1, 0, 0, 0, 0, 0); CreateVehicle(411, 0, 0, 0, 0, 1, 1, -1)`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	expectTraffic(t, bob, objectAt(1, 980, 1))
	ann.Forget()
	v := geom.Vec3{X: 1, Y: 2, Z: 3}
	own := func(edit func(*protocol.CreateObject)) *protocol.CreateObject {
		return objectAt(2, 981, 0, func(m *protocol.CreateObject) { m.NoCameraCollision = true }, edit)
	}
	tint := protocol.Material{Type: 1, Slot: 3, Model: 0xFFFF, TXD: "none", Texture: "none", Colour: 0xFF102030}
	text := protocol.Material{Type: 2, Size: 90, Font: "Arial", FontSize: 24, Bold: true, FontColour: 0xFFFFFFFF, Text: "Café"}
	for _, step := range []struct {
		code, result string
		sent         []protocol.Message
	}{
		{`CreatePlayerObject(0, 981, 0, 0, 0, 0, 0, 0)`, "2", []protocol.Message{objectAt(2, 981, 0)}},
		{`SetPlayerObjectNoCameraCol(0, 2)`, "true", []protocol.Message{own(func(*protocol.CreateObject) {})}},
		{`AttachPlayerObjectToVehicle(0, 2, 1, 1, 2, 3, 0, 0, 0)`, "true", []protocol.Message{
			own(func(m *protocol.CreateObject) { m.ToVehicle, m.Offset, m.SyncRot = 1, v, true }),
		}},
		{`DestroyVehicle(1)`, "true", []protocol.Message{own(func(*protocol.CreateObject) {})}},
		{`SetPlayerObjectPos(0, 2, 1, 2, 3); GetPlayerObjectPos(0, 2).z`, "3", []protocol.Message{&protocol.SetObjectPos{Object: 2, Pos: v}}},
		{`SetPlayerObjectRot(0, 2, 1, 2, 3); GetPlayerObjectRot(0, 2).y`, "2", []protocol.Message{&protocol.SetObjectRot{Object: 2, Rot: v}}},
		{`SetPlayerObjectMaterial(0, 2, 3, -1, "none", "none", 0xFF102030)`, "true", []protocol.Message{&protocol.SetObjectMaterial{Object: 2, Material: tint}}},
		{`SetPlayerObjectMaterialText(0, 2, "Café")`, "true", []protocol.Message{&protocol.SetObjectMaterial{Object: 2, Material: text}}},
		{`[SetObjectMaterialText(1, "x", 16), SetObjectPos(2, 0, 0, 0), GetPlayerObjectPos(1, 2), GetPlayerObjectModel(0, 1)]`, "[false,false,null,null]", nil},
		{`[IsValidObject(1), IsValidObject(2), IsValidPlayerObject(0, 2), GetObjectModel(1), GetPlayerObjectModel(0, 2)]`, "[true,false,true,980,981]", nil},
		{`DestroyPlayerObject(0, 2)`, "true", []protocol.Message{&protocol.DestroyObject{Object: 2}}},
	} {
		h.Expect(step.code, step.result)
		expectTraffic(t, ann, step.sent...)
	}
	expectTraffic(t, bob)

	h.Expect(`SetObjectsDefaultCameraCol(true); CreateObject(981, 0, 0, 0, 0, 0, 0);
		[AttachObjectToObject(2, 1, 1, 2, 3, 0, 0, 0, false), AttachObjectToObject(1, 2, 0, 0, 0, 0, 0, 0), DestroyObject(1)]`, "[true,false,true]")
	free := own(func(*protocol.CreateObject) {})
	expectTraffic(t, bob, free, own(func(m *protocol.CreateObject) { m.ToObject, m.Offset = 1, v }), &protocol.DestroyObject{Object: 1}, free)
	h.ExpectThrow(`CreateObject(20000, 0, 0, 0, 0, 0, 0)`, "CreateObject", "modelid")
	h.ExpectThrow(`SetObjectMaterialText(2, "x", 0, "big")`, "materialSize")
	h.ExpectThrow(`SetPlayerAttachedObject(0, 0, 331, 19)`, "bone")
}

func TestObjectIDsAreOneRange(t *testing.T) {
	h := harness.New(t, `globalThis.fill = (make) => { let n = 0; try { for (;;) { make(); n++ } } catch { return n } };
		globalThis.own = (p) => CreatePlayerObject(p, -1000, 0, 0, 0, 0, 0, 0);
		globalThis.shared = () => CreateObject(980, 0, 0, 0, 0, 0, 0)`)
	old, dl := h.Join("Old"), h.JoinAs(client.Options{Name: "New", DL: true})
	h.Expect(`[own(0), own(1), shared(), own(0), shared()]`, "[1,1,2,3,4]")
	harness.Equal(t, []int32{harness.Received[protocol.CreateObject](old)[0].Model, harness.Received[protocol.CreateObject](dl)[0].Model}, 18631, -1000)
	h.Expect(`[fill(() => own(0)), fill(() => own(1))]`, "[995,1996]")
	h.ExpectThrow(`shared()`, "999 objects")
	h.Eval(`Kick(0); Kick(1)`)
	h.Expect(`fill(shared)`, "997")
}

func TestObjectsGlide(t *testing.T) {
	h := harness.New(t, recordEvents("OnObjectMoved", "OnPlayerObjectMoved")+`CreateObject(980, 0, 0, 0, 0, 0, 40)`)
	ann := h.Join("Ann")
	h.Expect(`CreatePlayerObject(0, 980, 0, 0, 0, 0, 0, 0); [MoveObject(1, 100, 0, 0, 10, 90), MovePlayerObject(0, 2, 0, 3, 4, 5)]`, "[10000,1000]")
	harness.Equal(t, harness.Received[protocol.MoveObject](ann)[:1],
		protocol.MoveObject{Object: 1, To: geom.Vec3{X: 100}, Speed: 10, Rot: geom.Vec3{X: 90, Z: 40}})
	h.Net.Run(4950 * time.Millisecond)
	h.Expect(`[GetObjectPos(1).x, GetObjectRot(1).x, IsObjectMoving(1), IsPlayerObjectMoving(0, 2), heard()]`, `[50,45,true,false,"OnPlayerObjectMoved 0,2"]`)

	bob := h.Join("Bob")
	harness.Equal(t, harness.Received[protocol.MoveObject](bob))
	h.Net.Run(time.Second)
	if late := harness.Received[protocol.MoveObject](bob); len(late) != 1 || late[0].From.X < 60 || late[0].From.X > 70 {
		t.Errorf("a late joiner was told %+v", late)
	}
	h.Net.Run(3 * time.Second)
	cy := h.Join("Cyd") // it arrives before Cyd is told that it moves
	h.Net.Run(time.Second)
	harness.Equal(t, harness.Received[protocol.SetObjectPos](cy), protocol.SetObjectPos{Object: 1, Pos: geom.Vec3{X: 100}})
	h.Expect(`[GetObjectPos(1).x, heard()]`, `[100,"OnObjectMoved 1"]`)

	ann.Forget()
	h.Eval(`MoveObject(1, 0, 0, 0, 100); MovePlayerObject(0, 2, 0, 0, 0, 5); CreateObject(980, 0, 0, 0, 0, 0, 0); MoveObject(3, 1, 0, 0, 1)`)
	h.Eval(`StopObject(1); StopPlayerObject(0, 2); DestroyObject(3)`)
	h.Net.Run(2 * time.Second)
	harness.Equal(t, harness.Received[protocol.StopObject](ann), protocol.StopObject{Object: 1}, protocol.StopObject{Object: 2})
	h.Expect(`[Math.round(GetObjectPos(1).x), heard()]`, `[95,""]`)
}

func TestObjectsOnPlayersFollowSight(t *testing.T) {
	h := harness.New(t, `CreateObject(980, 0, 0, 0, 0, 0, 0)`)
	ann, bob := h.Spawn("Ann", geom.Vec3{}), h.Spawn("Bob", geom.Vec3{X: 1000})
	h.Eval(`CreatePlayerObject(1, 981, 0, 0, 0, 0, 0, 0)`)
	ann.Forget()
	bob.Forget()
	h.Expect(`AttachObjectToPlayer(1, 0, 0, 0, 0, 0, 0, 0); AttachPlayerObjectToPlayer(1, 2, 0, 0, 0, 0, 0, 0, 0);
		[SetPlayerAttachedObject(0, 9, 331, 6), SetPlayerAttachedObject(0, 10, 331, 6), IsPlayerAttachedObjectSlotUsed(0, 9)]`, "[true,false,true]")
	worn := &protocol.SetAttachedObject{Slot: 9, Create: true, Attachment: protocol.Attachment{Model: 331, Bone: 6, Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}}
	expectTraffic(t, ann, &protocol.AttachObjectToPlayer{Object: 1}, worn)
	expectTraffic(t, bob, &protocol.DestroyObject{Object: 2})
	bob.StandAt(geom.Vec3{X: 5})
	expectTraffic(t, bob, &protocol.AttachObjectToPlayer{Object: 1}, worn, objectAt(2, 981, 0), &protocol.AttachObjectToPlayer{Object: 2})
	h.Expect(`RemovePlayerAttachedObject(0, 9); IsPlayerAttachedObjectSlotUsed(0, 9)`, "false")
	expectTraffic(t, bob, &protocol.SetAttachedObject{Slot: 9})
	h.Eval(`Kick(0)`)
	expectTraffic(t, bob, objectAt(1, 980, 0), objectAt(2, 981, 0))
}

func TestObjectEditing(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerSelectObject", "OnPlayerEditObject", "OnPlayerEditAttachedObject")+`CreateObject(980, 0, 0, 0, 0, 0, 0)`)
	ann := h.Join("Ann")
	h.Eval(`CreatePlayerObject(0, 981, 0, 0, 0, 0, 0, 0); SetPlayerAttachedObject(0, 1, 331, 6)`)
	ann.Forget()
	v, far := geom.Vec3{X: 1, Y: 2, Z: 3}, geom.Vec3{X: 1e9}
	worn := func(saved, slot, bone uint32) protocol.Message {
		return &protocol.EditedAttachedObject{Saved: saved, Slot: slot, Attachment: protocol.Attachment{Model: 331, Bone: bone, Scale: v}}
	}
	for i, step := range []struct {
		code  string
		m     protocol.Message
		why   player.Rejection
		event string
	}{
		{"", &protocol.SelectedObject{Object: 1, Model: 980}, player.NotAllowed, ""},
		{"SelectObject(0)", &protocol.SelectedObject{Object: 1, Model: 5}, player.NoSuchEntity, ""},
		{"", &protocol.SelectedObject{Object: 1, Model: 980, Pos: far}, player.OutOfRange, ""},
		{"", &protocol.SelectedObject{Type: 1, Object: 2, Model: 981, Pos: v}, "", "OnPlayerSelectObject 0,2,2,981,1,2,3"},
		{"CancelEdit(0)", &protocol.SelectedObject{Object: 1, Model: 980}, player.NotAllowed, ""},
		{"EditObject(0, 1)", &protocol.EditedObject{Object: 2, PerPlayer: true}, player.NotAllowed, ""},
		{"", &protocol.EditedObject{Object: 1, Response: 3}, player.OutOfRange, ""},
		{"", &protocol.EditedObject{Object: 7}, player.NoSuchEntity, ""},
		{"", &protocol.EditedObject{Object: 1, Response: 2, Pos: v}, "", "OnPlayerEditObject 0,0,1,2,1,2,3,0,0,0"},
		{"EditPlayerObject(0, 2)", &protocol.EditedObject{Object: 2, PerPlayer: true, Response: 1, Rot: v}, "", "OnPlayerEditObject 0,1,2,1,0,0,0,1,2,3"},
		{"", &protocol.EditedObject{Object: 2, PerPlayer: true, Response: 1}, player.NotAllowed, ""},
		{"EditAttachedObject(0, 2)", worn(1, 1, 6), player.NotAllowed, ""},
		{"EditAttachedObject(0, 1)", worn(1, 10, 6), player.OutOfRange, ""},
		{"", worn(1, 1, 5), player.NoSuchEntity, ""},
		{"", worn(1, 1, 6), "", "OnPlayerEditAttachedObject 0,1,1,331,6,0,0,0,0,0,0,1,2,3"},
		{"", worn(1, 1, 6), player.NotAllowed, ""},
	} {
		h.Eval(step.code)
		before := h.World.Players.Rejected()[step.why]
		ann.Send(step.m)
		if step.why != "" && h.World.Players.Rejected()[step.why] != before+1 {
			t.Errorf("step %d was not rejected as %s", i, step.why)
		}
		h.Expect(`heard()`, `"`+step.event+`"`)
	}
	cancel := &protocol.CancelEdit{}
	expectTraffic(t, ann, &protocol.BeginObjectSelect{}, cancel, &protocol.BeginObjectEdit{Object: 1},
		&protocol.BeginObjectEdit{Object: 2, PerPlayer: true}, cancel, &protocol.BeginAttachedObjectEdit{Slot: 1}, cancel)
}

func TestObjectsAcrossReloads(t *testing.T) {
	const (
		gate = `CreateObject(980, 0, 0, 0, 0, 0, 0);`
		sign = `SetObjectMaterialText(1, "Shop");`
		rest = `const greet = (p) => { RemoveBuildingForPlayer(p, 615, 1, 2, 3, 4); SetPlayerObjectRot(p, CreatePlayerObject(p, 981, 0, 0, 0, 0, 0, 0), 1, 2, 3) };
			OnPlayerConnect(greet); OnPlayerResume(greet);`
	)
	h := harness.New(t, gate+sign+rest)
	ann := h.Join("Ann")
	h.Eval(`MoveObject(1, 8, 0, 0, 1000)`)
	harness.Equal(t, harness.Received[protocol.RemoveBuilding](ann), protocol.RemoveBuilding{Model: 615, Pos: geom.Vec3{X: 1, Y: 2, Z: 3}, Radius: 4})
	ann.Forget()
	for range 10 {
		h.Reload()
	}
	expectTraffic(t, ann)
	h.Expect(`GetObjectPos(1).x`, "8")

	h.Save(gate + `SetObjectMaterialText(1, "Bar");` + rest)
	if sent := objectTraffic(t, ann); len(sent) != 1 || sent[0].(*protocol.SetObjectMaterial).Text != "Bar" {
		t.Errorf("a changed text sent %+v", sent)
	}
	h.Save(gate + rest)
	expectTraffic(t, ann, objectAt(1, 980, 8))
	h.Save(gate + `SetObjectPos(1, 5, 0, 0);` + rest)
	expectTraffic(t, ann, &protocol.SetObjectPos{Object: 1, Pos: geom.Vec3{X: 5}})
	h.Save(gate)
	expectTraffic(t, ann, &protocol.DestroyObject{Object: 2}, &protocol.SetObjectPos{Object: 1})
}

func TestBuildingRemovalsAreBounded(t *testing.T) {
	h := harness.New(t, `globalThis.remove = (x) => RemoveBuildingForPlayer(0, -1, x, 0, 0, 1)`)
	ann := h.Join("Ann")
	h.Expect(`for (let x = 0; x < 1000; x++) remove(x); [remove(1000), remove(1001), remove(5)]`, "[false,false,true]")
	h.Net.Run(2 * time.Second)
	if n := len(harness.Received[protocol.RemoveBuilding](ann)); n != 1000 {
		t.Errorf("%d removals were sent", n)
	}
	h.ExpectLogged(1, "RemoveBuildingForPlayer", "skipped")
}

func TestObjectsAcrossARestart(t *testing.T) {
	h := harness.New(t, `CreateObject(980, 0, 0, 0, 0, 0, 0); CreateDynamicObject(982, 0, 0, 0, 0, 0, 0);
		OnPlayerConnect((p) => { RemoveBuildingForPlayer(p, 615, 1, 2, 3, 4); CreatePlayerObject(p, 981, 0, 0, 0, 0, 0, 0) })`)
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Eval(`SetPlayerAttachedObject(0, 0, 331, 6); CreateObject(983, 0, 0, 0, 0, 0, 0)`)
	h.Net.Run(time.Second)
	ann.Forget()
	h.Eval(`GameModeExit()`)
	h.Net.Run(20 * time.Second)
	expectTraffic(t, ann, &protocol.SetAttachedObject{}, objectAt(1, 980, 0), objectAt(2, 981, 0))
	h.Expect(`Streamer_Update(0); [IsPlayerAttachedObjectSlotUsed(0, 0), IsValidObject(3), IsValidDynamicObject(2)]`, "[false,false,false]")
	expectTraffic(t, ann, objectAt(999, 982, 0))
}
