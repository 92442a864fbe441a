package world

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// placeMessages are those of pickups, actors, labels and what is on the map.
var placeMessages = []protocol.Message{
	&protocol.CreatePickup{}, &protocol.DestroyPickup{}, &protocol.Create3DTextLabel{}, &protocol.Delete3DTextLabel{},
	&protocol.ShowActor{}, &protocol.HideActor{}, &protocol.ApplyActorAnimation{}, &protocol.ClearActorAnimations{},
	&protocol.SetActorFacingAngle{}, &protocol.SetActorPos{}, &protocol.SetActorHealth{},
	&protocol.SetCheckpoint{}, &protocol.DisableCheckpoint{}, &protocol.SetRaceCheckpoint{}, &protocol.DisableRaceCheckpoint{},
	&protocol.SetMapIcon{}, &protocol.RemoveMapIcon{},
	&protocol.ShowGangZone{}, &protocol.HideGangZone{}, &protocol.GangZoneFlash{}, &protocol.GangZoneStopFlash{},
}

// expectTold expects just these of them, in order, since the last call. Each is
// its type and its fields, as in "DestroyPickup{3}".
func expectTold(t *testing.T, b *harness.Bot, want ...string) {
	t.Helper()
	var got []string
	var codec protocol.Codec
	for _, frame := range b.Frames() {
		for _, m := range placeMessages {
			if m.Kind() == frame.Kind {
				value := reflect.New(reflect.TypeOf(m).Elem())
				harness.Must(t, codec.Decode(value.Interface().(protocol.Message), frame, protocol.Dialect{}))
				got = append(got, fmt.Sprint(value.Elem().Type().Name(), value.Elem()))
			}
		}
	}
	b.Forget()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("told:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// recordEvents returns a script whose heard() takes the events so far.
func recordEvents(events ...string) string {
	return fmt.Sprintf(`const log = []; globalThis.heard = () => log.splice(0).join("; ");
		for (const name of %q.split(" ")) globalThis[name]((...args) => void log.push(name + " " + args));`, strings.Join(events, " "))
}

func expectRejected(t *testing.T, h *harness.Harness, b *harness.Bot, m protocol.Message, why player.Rejection) {
	t.Helper()
	before := h.World.Players.Rejected()[why]
	b.Send(m)
	if h.World.Players.Rejected()[why] != before+1 {
		t.Errorf("%+v was not rejected as %s", m, why)
	}
}

const placeScript = `
	AddPlayerClass(0, 0, 0, 3, 0);
	CreatePickup(1240, 2, 1, 2, 3);
	const sign = Create3DTextLabel("a", 1, 4, 5, 6, 20, 0);
	Update3DTextLabelText(sign, 2, "b");
	Attach3DTextLabelToVehicle(sign, CreateVehicle(411, 9, 9, 3, 0, 1, 1, -1), 0, 0, 1);
	const clerk = CreateActor(7, 7, 8, 9, 90);
	SetActorVirtualWorld(clerk, -1); SetActorHealth(clerk, 60); SetActorInvulnerable(clerk, false);
	SetActorPos(clerk, 8, 8, 9); SetActorFacingAngle(clerk, 45);
	ApplyActorAnimation(clerk, "PED", "IDLE_CHAT", 4, 1, 0, 0, 0, 0);
	const turf = GangZoneCreate(0, 0, 10, 10);
	function greet(p) {
		GangZoneShowForPlayer(p, turf, 5);
		GangZoneFlashForPlayer(p, turf, 6);
		CreatePlayer3DTextLabel(p, "own", 3, 1, 1, 1, 9);
		SetPlayerCheckpoint(p, 0, 0, 0, 5);
		SetPlayerRaceCheckpoint(p, 1, 0, 0, 0, 1, 1, 1, 5);
		SetPlayerMapIcon(p, 3, 1, 1, 1, 52, 0);
	}
	OnPlayerConnect(greet); OnPlayerResume(greet);`

func TestPlacesStreamInByKind(t *testing.T) {
	h := harness.New(t, `CreateActor(7, 1, 0, 0, 0); Create3DTextLabel("a", 1, 2, 0, 0, 20, 0); CreatePickup(1240, 2, 3, 0, 0);`)
	expectTold(t, h.Spawn("Ann", geom.Vec3{}),
		"ShowActor{0 7 0 {1 0 0} 0 100 true}", "Create3DTextLabel{0 1 {2 0 0} 20 false 65535 65535 a}", "CreatePickup{0 1240 2 {3 0 0}}")
}

func TestPlacesReloadTellsOnlyWhatDiffers(t *testing.T) {
	for _, c := range []struct {
		name, old, new string
		want           []string
	}{
		{name: "nothing"},
		{"pickup", "1240", "1242", []string{"DestroyPickup{0}", "CreatePickup{0 1242 2 {1 2 3}}"}},
		{"label text", `Update3DTextLabelText(sign, 2, "b");`, "", []string{"Delete3DTextLabel{0}", "Create3DTextLabel{0 1 {0 0 1} 20 false 65535 1 a}"}},
		{"label carrier", "Attach3DTextLabelToVehicle", "Array", []string{"Delete3DTextLabel{0}", "Create3DTextLabel{0 2 {4 5 6} 20 false 65535 65535 b}"}},
		{"own label", "CreatePlayer3DTextLabel", "Array", []string{"Delete3DTextLabel{1024}"}},
		{"health", "SetActorHealth", "Array", []string{"SetActorHealth{0 100}"}},
		{"position", "SetActorPos", "Array", []string{"SetActorPos{0 {7 8 9}}"}},
		{"angle", "45", "46", []string{"SetActorFacingAngle{0 46}"}},
		{"no animation", "ApplyActorAnimation", "Array", []string{"ClearActorAnimations{0}"}},
		{"animation", "IDLE_CHAT", "WALK", []string{"ApplyActorAnimation{0 {PED WALK 4 true false false false 0}}"}},
		{"invulnerable", "SetActorInvulnerable", "Array", []string{
			"HideActor{0}", "ShowActor{0 7 0 {8 8 9} 45 60 true}", "ApplyActorAnimation{0 {PED IDLE_CHAT 4 true false false false 0}}",
		}},
		{"zone colour", "turf, 5", "turf, 7", []string{"ShowGangZone{0 {0 0} {10 10} 7}", "GangZoneFlash{0 6}"}},
		{"zone flash", "GangZoneFlashForPlayer", "Array", []string{"GangZoneStopFlash{0}"}},
		{"zone not shown again", "GangZoneShowForPlayer", "Array", nil},
		{"zone hidden", "GangZoneFlashForPlayer(p, turf, 6)", "GangZoneHideForAll(turf)", []string{"HideGangZone{0}"}},
		{"zone moved", "10, 10", "10, 20", []string{"ShowGangZone{1 {0 0} {10 20} 5}", "GangZoneFlash{1 6}", "HideGangZone{0}"}},
		{"failed load", "OnPlayerConnect(greet)", "GangZoneHideForAll(turf); SetActorHealth(clerk, 1); throw 1", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := harness.New(t, placeScript)
			if c.name == "failed load" {
				h.AllowErrors()
			}
			ann := h.Spawn("Ann", geom.Vec3{})
			ann.Forget()
			h.Save(strings.Replace(placeScript, c.old, c.new, 1))
			h.ExpectLogged(1, "reload")
			ann.StandAt(geom.Vec3{})
			expectTold(t, ann, c.want...)
		})
	}
}

func TestPlacesRefuseBadArguments(t *testing.T) {
	h := harness.New(t, placeScript)
	ann := h.Spawn("Ann", geom.Vec3{})
	ann.Forget()
	for _, c := range [][2]string{
		{`CreatePickup(20000, 1, 0, 0, 0)`, "model"},
		{`CreateActor(999, 0, 0, 0, 0)`, "skin"},
		{`Create3DTextLabel({}, 0, 0, 0, 0, 1, 0)`, "text"},
		{`Update3DTextLabelText(0, 0, "%d", 1)`, "format"},
		{`SetPlayerRaceCheckpoint(0, 9, 0, 0, 0, 0, 0, 0, 1)`, "type"},
		{`SetPlayerMapIcon(0, 0, 0, 0, 0, 64, 0)`, "markerType"},
		{`SetPlayerMapIcon(0, 0, 0, 0, 0, 0, 0, 4)`, "style"},
	} {
		function, _, _ := strings.Cut(c[0], "(")
		h.ExpectThrow(c[0], function, c[1])
	}
	h.Expect(`[DestroyPickup(9), SetActorPos(9, 0, 0, 0), GetActorPos(9), Delete3DTextLabel(9), DeletePlayer3DTextLabel(9, 0),
		GangZoneShowForAll(9, 0), SetPlayerCheckpoint(9, 0, 0, 0, 1), RemovePlayerMapIcon(0, 100)]`, "[false,false,null,false,false,false,false,false]")
	expectTold(t, ann)
}

func TestPlacesPoolsHoldWhatTheirConstantsSay(t *testing.T) {
	h := harness.New(t, "")
	h.Join("Ann")
	for limit, call := range map[string]string{
		"MAX_PICKUPS": "CreatePickup(1240, 1, 0, 0, 0)", "MAX_ACTORS": "CreateActor(0, 0, 0, 0, 0)",
		"MAX_GANG_ZONES": "GangZoneCreate(0, 0, 1, 1)", "MAX_3DTEXT_GLOBAL": `Create3DTextLabel("a", 0, 0, 0, 0, 1, 0)`,
		"MAX_3DTEXT_PLAYER": `CreatePlayer3DTextLabel(0, "a", 0, 0, 0, 0, 1)`,
	} {
		h.Expect(fmt.Sprintf("Array.from({ length: %s }, () => %s).pop() + 1 === %[1]s", limit, call), "true")
		h.ExpectThrow(call, "no free id")
	}
}

func TestPlacesStartAfreshAfterARestart(t *testing.T) {
	h := harness.New(t, placeScript)
	ann := h.Spawn("Ann", geom.Vec3{})
	ann.Forget()
	h.Eval("GameModeExit()")
	h.Until("the restart", func() bool { return h.Logged("restarted") == 1 })
	h.Settle()
	expectTold(t, ann, "ShowGangZone{0 {0 0} {10 10} 5}", "GangZoneFlash{0 6}", "Create3DTextLabel{1024 3 {1 1 1} 9 false 65535 65535 own}",
		"SetCheckpoint{{0 0 0} 5}", "SetRaceCheckpoint{1 {0 0 0} {1 1 1} 5}", "SetMapIcon{3 {1 1 1} 52 0 0}")
}
