package protocol

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/samp/geom"
)

// eachRecorded decodes every RPC and sync packet of a recording.
func eachRecorded(t *testing.T, rec capture.Recording, visit func(traffic.Message, Frame, Message)) {
	t.Helper()
	var c Codec
	for _, raw := range traffic.Messages(rec) {
		f, err := c.Parse(raw.Body, raw.Bits)
		if err != nil {
			t.Fatalf("%s at %v: %v", rec.Name, raw.At, err)
		}
		if transport, custom := !f.Kind.RPC && f.Kind.ID < 200, f.Kind.RPC && f.Kind.ID > 185; transport || custom {
			continue
		}
		m := FromServer(f.Kind)
		if raw.ToServer {
			m = FromClient(f.Kind)
		}
		if m == nil {
			t.Fatalf("%s at %v: %v is unknown", rec.Name, raw.At, f.Kind)
		}
		if err := c.Decode(m, f, Dialect{}); err != nil || c.coder.r.Remaining() != 0 {
			t.Errorf("%s at %v: %T: %v with %d bits left", rec.Name, raw.At, m, err, c.coder.r.Remaining())
			continue
		}
		visit(raw, f, m)
	}
}

func TestRecordingsEncodeToTheSameBits(t *testing.T) {
	var c Codec
	count, types := 0, map[reflect.Type]bool{}
	for _, rec := range capture.All() {
		eachRecorded(t, rec, func(raw traffic.Message, f Frame, m Message) {
			count, types[reflect.TypeOf(m)] = count+1, true
			want := raw.Body
			if _, ok := m.(*InitMenu); ok {
				want, _ = AppendRPC(nil, f.Kind.ID, withoutStrayMemory(f.Payload), f.Bits)
			}
			if body, bits := c.Encode(m, Dialect{}); bits != raw.Bits || !bytes.Equal(body, want) {
				t.Errorf("%s at %v: %T\n got %d bits %x\nwant %d bits %x", rec.Name, raw.At, m, bits, body, raw.Bits, want)
			}
		})
	}
	if count != 1180 || len(types) != 114 {
		t.Errorf("compared %d messages of %d types", count, len(types))
	}
}

// withoutStrayMemory clears what open.mp leaves behind the end of each text in
// a menu of two columns.
func withoutStrayMemory(menu []byte) []byte {
	menu = slices.Clone(menu)
	tidy := func(at int) int {
		text := menu[at : at+32]
		clear(text[bytes.IndexByte(text, 0):])
		return at + 32
	}
	at := tidy(5) + 4*17
	for range 2 {
		at = tidy(at) + 1
		for range menu[at-1] {
			at = tidy(at)
		}
	}
	return menu
}

func vec(x, y, z float32) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// The values are those that the timelines give for the calls and callbacks.
func TestRecordedValues(t *testing.T) {
	home := vec(1958.25, 1343.5, 15.375)
	for name, wanted := range map[string][]Message{
		"d-features": {
			&ClassResponse{true, SpawnInfo{255, 7, 0, home, 270, [3]int32{24, 31, 0}, [3]int32{70, 300, 0}}},
			&Command{"/dialog"},
			&DialogResponse{1234, 1, 3, "row3"},
			&ShowTextDraw{
				Flags: TextDrawBox | TextDrawCentre | TextDrawProportional, LetterSize: geom.Vec2{X: 0.5, Y: 2}, Colour: 0x11223344,
				TextSize: geom.Vec2{X: 400, Y: 20}, BoxColour: 0x55667788, Shadow: 1, Outline: 2, BackColour: 0x99AABBCC, Font: 2,
				Selectable: true, Pos: geom.Vec2{X: 320, Y: 240.5}, Zoom: 1, Colour1: -1, Colour2: -1, Text: "Knight ~r~textdraw",
			},
			&SelectTextDraw{true, 0xFF00FF80},
			&Create3DTextLabel{0, 0x008080FF, vec(1959.25, 1345.5, 15.875), 40, true, None, None, "Label line one\nline two"},
			&CreatePickup{0, 1240, 1, vec(1961.25, 1346.5, 15.375)},
			&ShowActor{0, 120, 0, vec(1955.25, 1344.5, 15.375), 135, 100, true},
			&ShowGangZone{0, geom.Vec2{X: 1908, Y: 1283}, geom.Vec2{X: 2028, Y: 1423}, 0xFF000080}, // open.mp drops the fractions
			&GangZoneFlash{0, 0x0000FF80},
			&SetMapIcon{5, vec(1967.25, 1334.5, 15.375), 52, 0x00FF00FF, 1},
			&RemoveBuilding{615, home, 200},
			&CreateObject{
				Object: 1, Model: 19353, Pos: vec(1960.25, 1339.5, 15.375), Rot: vec(10, 20, 30), DrawDistance: 150, ToVehicle: None, ToObject: None,
				Materials: []Material{
					{Type: MaterialTexture, Model: 19341, TXD: "egg_texts", Texture: "easter_egg01", Colour: 0xFF112233},
					{Type: MaterialText, Slot: 1, Size: 90, Font: "Arial", FontSize: 28, Bold: true, FontColour: 0xFFFF8200, BackColour: 0xFF000000, Align: 1, Text: "Material text"},
				},
			},
			&SetAttachedObject{0, 0, true, Attachment{19066, 2, vec(0.125, 0.25, 0.0625), vec(90, 45, 10), vec(1, 1.25, 2), 0xFF00FF00, 0xFF0000FF}},
			&SetNumberPlate{1, "KNIGHT1"},
			&PlayerVehicleEvent{None, EventRespray, 1, 6, 9},
			&SetVehicleDamage{1, 17, 516, 1, 3},
			&SetWeaponAmmo{31, 120},
			&SetPlayerColour{0, 0xAABBCCDD},
			&SetPlayerSkin{0, 29, 0},
			&SetWorldBounds{2458.25, 1558.25, 1643.5, 1143.5},
			&GameText{3, 5000, "~g~Mission passed"},
			&ApplyAnimation{0, Anim{"PED", "WALK_player", 4, true, true, false, false, 0}},
			&InterpolateCamera{true, vec(1958.25, 1343.5, 35.375), vec(2008.25, 1403.5, 45.375), 3000, 1},
			&MenuSelect{1},
		},
		"c-shot-and-death": {&Damage{false, 1, 46.2, 24, 3}, &Death{24, 0}, &DeathMessage{0, 1, 24}},
		"c-two-players":    {&Chat{"hi Alice"}, &PlayerChat{1, "hi Alice"}, &PlayerEnterVehicle{1, 1, false}},
		"b-bad-nick":       {&ConnectionRejected{RejectName}},
	} {
		var seen []Message
		eachRecorded(t, capture.Named(name), func(_ traffic.Message, _ Frame, m Message) { seen = append(seen, m) })
		for _, want := range wanted {
			if !slices.ContainsFunc(seen, func(m Message) bool { return reflect.DeepEqual(m, want) }) {
				t.Errorf("%s lacks %T%+v", name, want, want)
			}
		}
	}
}

// What open.mp relayed is what we make of the sync that it had received.
func TestRecordedRelays(t *testing.T) {
	var c Codec
	ours, relays := map[string]bool{}, 0
	eachRecorded(t, capture.Named("c-two-players"), func(raw traffic.Message, _ Frame, m Message) {
		var relay Message
		sender := uint16(raw.Client)
		switch m := m.(type) {
		case *OnFootSync:
			relay = &RelayedOnFootSync{sender, *m}
		case *DriverSync:
			relay = &RelayedDriverSync{sender, *m}
		case *PassengerSync:
			relay = &RelayedPassengerSync{sender, *m}
		case *RelayedOnFootSync, *RelayedDriverSync, *RelayedPassengerSync:
			relays++
			if !ours[string(raw.Body)] {
				t.Errorf("at %v: nothing received encodes to %+v", raw.At, m)
			}
		}
		if relay != nil {
			body, _ := c.Encode(relay, Dialect{})
			ours[string(body)] = true
		}
	})
	if relays == 0 {
		t.Error("found no relayed sync")
	}
}
