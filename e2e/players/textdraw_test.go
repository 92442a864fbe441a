package players

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// recordEvents is a script that notes each of the events for expectEvents.
func recordEvents(events ...string) string {
	script := "globalThis.events = [];"
	for _, name := range events {
		script += name + `((...args) => { events.push("` + name + ` " + args.join()); });`
	}
	return script + "\n"
}

func expectEvents(h *harness.Harness, want ...string) {
	h.Expect(`events.splice(0).join("; ")`, `"`+strings.Join(want, "; ")+`"`)
}

func expectRejected(t *testing.T, h *harness.Harness, b *harness.Bot, m protocol.Message, why player.Rejection) {
	t.Helper()
	before := h.World.Players.Rejected()[why]
	b.Send(m)
	if h.World.Players.Rejected()[why] != before+1 {
		t.Errorf("%+v was not rejected as %s", m, why)
	}
}

// expectRPCs compares the ids of the RPCs that came since the last call.
func expectRPCs(t *testing.T, b *harness.Bot, want ...uint8) {
	t.Helper()
	var got []uint8
	for _, f := range b.Frames() {
		if f.Kind.RPC {
			got = append(got, f.Kind.ID)
		}
	}
	harness.Equal(t, got, want...)
	b.Forget()
}

func TestTextDrawSetters(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	for _, kind := range []struct {
		create, call, show string
		wire               uint16
	}{
		{`TextDrawCreate(1, 2, "a  ")`, `globalThis["TextDraw" + name](0, ...args)`, `TextDrawShowForPlayer(0, 0)`, 0},
		{`CreatePlayerTextDraw(0, 1, 2, "a  ")`, `globalThis["PlayerTextDraw" + name](0, 0, ...args)`, `PlayerTextDrawShow(0, 0)`, 2048},
	} {
		ann.Forget()
		h.Expect(kind.create, "0")
		h.Expect(kind.show, "true")
		h.Expect(kind.show, "true")
		h.Expect(`Object.entries({
			LetterSize: [3, 4], TextSize: [5, 6], Alignment: [TEXT_DRAW_ALIGN_RIGHT], Color: [0x01020304], UseBox: [1],
			BoxColour: [-1], BackgroundColor: [7], SetShadow: [8], SetOutline: [9], Font: [TEXT_DRAW_FONT_MODEL_PREVIEW],
			SetProportional: [false], SetSelectable: [true], SetPreviewModel: [411], SetPreviewRot: [10, 11, 12, 2],
			SetPreviewVehicleColours: [13, 14], SetString: ["~b"],
		}).every(([name, args]) => `+kind.call+`)`, "true")
		h.Expect(kind.show, "true")
		harness.Equal(t, harness.Received[protocol.TextDrawSetString](ann), protocol.TextDrawSetString{TextDraw: kind.wire, Text: "-b"})
		harness.Equal(t, harness.Received[protocol.ShowTextDraw](ann), protocol.ShowTextDraw{
			TextDraw: kind.wire, Flags: 0x10, Pos: geom.Vec2{X: 1, Y: 2}, Text: "a", Font: 1, Shadow: 2, Zoom: 1, Colour1: -1, Colour2: -1,
			LetterSize: geom.Vec2{X: 0.48, Y: 1.12}, TextSize: geom.Vec2{X: 1280, Y: 1280}, Colour: 0xE1E1E1FF, BoxColour: 0x80808080, BackColour: 0xFF,
		}, protocol.ShowTextDraw{
			TextDraw: kind.wire, Flags: 0x05, Pos: geom.Vec2{X: 1, Y: 2}, Text: "-b", Font: 5, Shadow: 8, Outline: 9, Selectable: true,
			LetterSize: geom.Vec2{X: 3, Y: 4}, TextSize: geom.Vec2{X: 5, Y: 6}, Colour: 0x01020304, BoxColour: 0xFFFFFFFF, BackColour: 7,
			Model: 411, Rot: geom.Vec3{X: 10, Y: 11, Z: 12}, Zoom: 2, Colour1: 13, Colour2: 14,
		})
	}
	h.ExpectThrow(`TextDrawFont(0, "2")`, "TextDrawFont", "font")
	h.Expect(`[TextDrawColor(1, 0), PlayerTextDrawShow(0, 1), PlayerTextDrawShow(1, 0), CreatePlayerTextDraw(1, 0, 0, "")]`, "[false,false,false,null]")
	h.ExpectThrow(`for (;;) CreatePlayerTextDraw(0, 0, 0, "")`, "256 textdraws")
	h.ExpectThrow(`for (;;) TextDrawCreate(0, 0, "")`, "2048 textdraws")
}

func TestTextDrawViewers(t *testing.T) {
	h := harness.New(t, `TextDrawCreate(0, 0, "a");`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Eval(`TextDrawShowForAll(0); CreatePlayerTextDraw(1, 0, 0, "b"); PlayerTextDrawShow(1, 0)`)
	late := h.Join("Late")
	ann.Forget()
	bob.Forget()
	late.Forget()
	h.Eval(`TextDrawHideForPlayer(0, 0); TextDrawSetString(0, "c"); PlayerTextDrawHide(1, 0); TextDrawHideForAll(0)`)
	expectRPCs(t, ann, 135)
	expectRPCs(t, bob, 105, 135, 135)
	expectRPCs(t, late)

	h.Eval(`TextDrawShowForAll(0); PlayerTextDrawShow(1, 0); PlayerTextDrawDestroy(1, 0); CreatePlayerTextDraw(0, 0, 0, "d")`)
	h.Expect(`[IsValidPlayerTextDraw(0, 0), IsValidPlayerTextDraw(1, 0), IsValidTextDraw(0)]`, "[true,false,true]")
	h.Eval(`Kick(0)`)
	h.Expect(`[TextDrawDestroy(0), IsValidTextDraw(0), IsValidPlayerTextDraw(0, 0)]`, "[true,false,false]")
	harness.Equal(t, harness.Received[protocol.HideTextDraw](bob), protocol.HideTextDraw{TextDraw: 2048}, protocol.HideTextDraw{})
}

func TestTextDrawClicks(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerClickTextDraw", "OnPlayerClickPlayerTextDraw"))
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Eval(`TextDrawCreate(0, 0, "a"); TextDrawShowForPlayer(1, 0); TextDrawSetSelectable(0, true); TextDrawShowForPlayer(0, 0);
		CreatePlayerTextDraw(0, 0, 0, "b"); PlayerTextDrawSetSelectable(0, 0, true); SelectTextDraw(0, 0x11223344); CancelSelectTextDraw(0)`)
	harness.Equal(t, harness.Received[protocol.SelectTextDraw](ann), protocol.SelectTextDraw{On: true, Hover: 0x11223344}, protocol.SelectTextDraw{})
	expectRejected(t, h, bob, &protocol.ClickTextDraw{}, player.NotAllowed)
	for _, id := range []uint16{1, 2048, 2049, 5000} {
		expectRejected(t, h, ann, &protocol.ClickTextDraw{TextDraw: id}, player.NoSuchEntity)
	}
	h.Eval(`PlayerTextDrawShow(0, 0)`)
	for _, id := range []uint16{0, 2048, protocol.None} {
		ann.Send(&protocol.ClickTextDraw{TextDraw: id})
	}
	expectEvents(h, "OnPlayerClickTextDraw 0,0", "OnPlayerClickPlayerTextDraw 0,0", "OnPlayerClickTextDraw 0,65535")
}

func TestTextDrawsAcrossReloads(t *testing.T) {
	script := func(setup string) string {
		return `const logo = TextDrawCreate(1, 1, "logo");` + setup + `
			const greet = (id) => {
				TextDrawShowForPlayer(id, logo);
				const own = CreatePlayerTextDraw(id, 2, 2, "$0");
				PlayerTextDrawFont(id, own, 3);
				PlayerTextDrawShow(id, own);
			};
			OnPlayerConnect(greet); OnPlayerResume(greet);`
	}
	const clock, red = `TextDrawCreate(3, 3, "00:00");`, `TextDrawColor(0, 0xFF0000FF); TextDrawColor(1, 0xFF0000FF);`
	h := harness.New(t, script(clock+red))
	ann := h.Join("Ann")
	h.Eval(`TextDrawColor(1, 5); TextDrawShowForPlayer(0, 1); TextDrawSetString(1, "12:34"); PlayerTextDrawSetString(0, 0, "$50")`)
	ann.Forget()
	h.Reload()
	h.Reload()
	expectRPCs(t, ann)

	h.AllowErrors()
	h.Save(script(clock + `TextDrawHideForAll(1); TextDrawSetString(0, "x"); throw new Error("no");`))
	expectRPCs(t, ann)

	h.Save(script(clock))
	shown := harness.Received[protocol.ShowTextDraw](ann)
	if len(shown) != 2 || shown[0].Colour != 0xE1E1E1FF || shown[1].Colour != 0xE1E1E1FF || shown[1].Text != "12:34" {
		t.Errorf("without the setters Ann got %+v", shown)
	}
	expectRPCs(t, ann, 134, 134)

	h.Save(script(`TextDrawSetString(0, "new");`))
	expectRPCs(t, ann, 135, 105)
	h.Save(script(""))
	harness.Equal(t, harness.Received[protocol.TextDrawSetString](ann), protocol.TextDrawSetString{Text: "logo"})
}

func TestScreenBytesEqualTheRecording(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	h.Eval(`ShowPlayerDialog(0, 7, 1, "Login", "Type your name:", "OK", "");
		TextDrawCreate(320, 240.5, "Knight ~r~textdraw"); TextDrawLetterSize(0, 0.5, 2); TextDrawTextSize(0, 400, 20);
		TextDrawAlignment(0, 2); TextDrawColour(0, 0x11223344); TextDrawUseBox(0, true); TextDrawBoxColour(0, 0x55667788);
		TextDrawSetShadow(0, 1); TextDrawSetOutline(0, 2); TextDrawBackgroundColour(0, 0x99AABBCC); TextDrawFont(0, 2);
		TextDrawSetSelectable(0, true); TextDrawShowForPlayer(0, 0); TextDrawSetString(0, "Changed text");
		SelectTextDraw(0, 0xFF00FF80); GameTextForPlayer(0, "~g~Mission passed", 5000, 3);
		CreateMenu("Shop", 2, 200, 100, 150, 60); ["Burger", "$5", "Soda", "$2"].forEach((text, i) => AddMenuItem(1, i % 2, text));
		ShowMenuForPlayer(1, 0); CancelSelectTextDraw(0); TextDrawHideForPlayer(0, 0)`)
	screen := func(frames []protocol.Frame) (all []string) {
		for _, f := range frames {
			// open.mp pads a menu's texts with whatever was in its memory.
			if menu := new(protocol.InitMenu); f.Kind == menu.Kind() {
				harness.Must(t, new(protocol.Codec).Decode(menu, f, protocol.Dialect{}))
				all = append(all, fmt.Sprint(menu))
			} else if f.Kind.RPC && slices.Contains([]uint8{61, 73, 77, 83, 105, 134, 135}, f.Kind.ID) {
				all = append(all, fmt.Sprintf("%d %x", f.Kind.ID, f.Payload))
			}
		}
		return all
	}
	var recorded []protocol.Frame
	for _, rec := range capture.All() {
		for _, m := range traffic.Messages(rec) {
			if f, err := new(protocol.Codec).Parse(m.Body, m.Bits); err == nil && rec.Name == "d-features" && !m.ToServer && m.Client == 0 {
				recorded = append(recorded, f)
			}
		}
	}
	// The recording starts with a list too long to spell out here.
	harness.Equal(t, screen(ann.Frames()), screen(recorded)[1:]...)
}

func TestTextDrawsWarnOfTooManySprites(t *testing.T) {
	h := harness.New(t, `globalThis.sprite = () => {
		const t = TextDrawCreate(0, 0, "hud:radar_gym"); TextDrawFont(t, 4); TextDrawShowForAll(t);
	}`)
	h.Join("Ann")
	h.Eval(`for (let i = 0; i < 100; i++) sprite(); TextDrawHideForAll(0); TextDrawDestroy(1); sprite(); sprite();
		TextDrawShowForAll(TextDrawCreate(0, 0, "text"))`)
	h.ExpectLogged(0, "sprites")
	h.Eval(`sprite(); sprite()`)
	h.ExpectLogged(1, "WRN", "sprites", "player=0")
}
