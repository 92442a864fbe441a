package protocol

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"knight/internal/samp/geom"
)

// spell turns words of hex, and of binary after a '#', into a payload.
func spell(t testing.TB, kind Kind, words string) Frame {
	t.Helper()
	var digits string
	for word := range strings.FieldsSeq(words) {
		if binary, ok := strings.CutPrefix(word, "#"); ok {
			digits += binary
			continue
		}
		data, err := hex.DecodeString(word)
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range data {
			digits += fmt.Sprintf("%08b", b)
		}
	}
	payload := make([]byte, (len(digits)+7)/8)
	for i := range len(digits) {
		payload[i/8] |= (digits[i] - '0') << (7 - i%8)
	}
	return Frame{Kind: kind, Payload: payload, Bits: len(digits)}
}

func encode(t testing.TB, m Message, d Dialect) Frame {
	t.Helper()
	var c Codec
	f, err := c.Parse(c.Encode(m, d))
	if err != nil {
		t.Fatalf("%T: %v", m, err)
	}
	return f
}

func blank(m Message) Message { return reflect.New(reflect.TypeOf(m).Elem()).Interface().(Message) }

func show(f Frame) string { return fmt.Sprintf("%v, %d bits: %x", f.Kind, f.Bits, f.Payload) }

const (
	wire123  = " 0000803F 00000040 00004040 "
	wire456  = " 00008040 0000A040 0000C040 "
	wire90   = " 0000B442 "
	wireUnit = " 0000803F 00000000 00000000 00000000 "
	wireInfo = " 00" + wire123 + wire90 + "18000000 00000000 FFFFFFFF 46000000 00000000 00000000"
)

var (
	vec123, vec456 = geom.Vec3{X: 1, Y: 2, Z: 3}, geom.Vec3{X: 4, Y: 5, Z: 6}
	dl             = Dialect{DL: true}
	customInfo     = SpawnInfo{Team: 3, Skin: 7, CustomSkin: 20001, Pos: vec123, Angle: 90, Weapons: [3]int32{24, 0, -1}, Ammo: [3]int32{70}}
	trailer        = TrailerSync{Trailer: 9, Pos: vec123, Rot: geom.Quat{W: 1}, Velocity: vec456, TurnVelocity: vec123}
	unoccupied     = UnoccupiedSync{Vehicle: 9, Seat: 1, Right: vec123, Forward: vec456, Pos: vec456, Velocity: vec123, TurnVelocity: vec456, VehicleHealth: 90}
)

// The bytes are worked out from the layouts, for what no recording shows.
func TestUnrecordedLayouts(t *testing.T) {
	for _, tc := range []struct {
		m    Message
		d    Dialect
		wire string
	}{
		{&SetSpawnInfo{customInfo}, dl, "03 07000000 214E0000" + wireInfo},
		{&ClassResponse{true, customInfo}, dl, "01 03 07000000 214E0000" + wireInfo},
		{&SetPlayerSkin{5, 7, 20001}, dl, "0500 07000000 214E0000"},
		{&SetPlayerSkin{5, 7, 0}, Dialect{}, "05000000 07000000"},
		{&ShowActor{5, 7, 20001, vec123, 90, 1, true}, dl, "0500 07000000 214E0000" + wire123 + wire90 + "0000803F 01"},
		{&WorldPlayerAdd{5, 3, 7, 20001, vec123, 90, 0x11223344, 4, [11]uint16{999}}, dl,
			"0500 03 07000000 214E0000" + wire123 + wire90 + "44332211 04 E703" + strings.Repeat("0000", 10)},
		{&ClientJoin{Version037, 1, "Al", 0x05679BE8, "3E9", "R5", []byte{0xE8, 0x9B, 0x67, 0x05}}, Dialect{},
			"D90F0000 01 02416C E89B6705 03334539 025235 E89B6705"},
		{&CreateObject{Object: 1, Model: -1000, Pos: vec123, Rot: vec456, DrawDistance: 90, ToVehicle: 2, ToObject: None, Offset: vec456, OffsetRot: vec123, SyncRot: true}, dl,
			"0100 18FCFFFF" + wire123 + wire456 + wire90 + "00 0200 FFFF" + wire456 + wire123 + "01 00"},
		{&DamageActor{5, 90, 24, 9}, Dialect{}, "#0 0500" + wire90 + "18000000 09000000"},
		{&VehicleEvent{9, 1010, 0, EventComponent}, Dialect{}, "09000000 F2030000 00000000 02000000"},
		{&PassengerSync{9, 2, true, false, 29, 1, 100, 50, -128, 128, 4, vec123}, Dialect{}, "0900 42 5D 64 32 80FF 8000 0400" + wire123},
		{&RelayedAimSync{5, AimSync{4, vec123, vec456, 90, 63, 2, 85}}, Dialect{}, "0500 04" + wire123 + wire456 + wire90 + "BF 55"},
		{&RelayedTrailerSync{5, trailer}, Dialect{}, "0500 0900" + wire123 + wireUnit + wire456 + wire123},
		{&RelayedUnoccupiedSync{5, unoccupied}, Dialect{}, "0500 0900 01" + wire123 + wire456 + wire456 + wire123 + wire456 + wire90},
		{&SpectatorSync{-128, 128, 4, vec123}, Dialect{}, "80FF 8000 0400" + wire123},
		{&MarkersSync{[]Marker{{Player: 1}, {2, true, -1, 2, 3}}}, Dialect{}, "02000000 0100 #0 0200 #1 FFFF 0200 0300"},
	} {
		want := spell(t, tc.m.Kind(), tc.wire)
		if got := encode(t, tc.m, tc.d); show(got) != show(want) {
			t.Errorf("%T:\n got %s\nwant %s", tc.m, show(got), show(want))
		}
		got := blank(tc.m)
		if err := new(Codec).Decode(got, want, tc.d); err != nil || !reflect.DeepEqual(got, tc.m) {
			t.Errorf("decoded %+v (%v), want %+v", got, err, tc.m)
		}
	}
}

func TestLossyLayouts(t *testing.T) {
	const rotWire, velocityWire = " #0101 FF7F FF7F FF7F ", " 0000A040 FF7F CCCC 9919 "
	rot, velocity := geom.Quat{W: 0.5, X: -0.5, Y: 0.5, Z: -0.5}, geom.Vec3{Y: 3, Z: -4}
	for _, tc := range []struct {
		m    Message
		wire string
	}{
		{&RelayedOnFootSync{5, OnFootSync{
			LeftRight: -128, UpDown: 128, Keys: 8, Pos: vec123, Rot: rot, Health: 1, Armour: 255, Weapon: 24, ExtraKey: 3,
			SpecialAction: 2, Velocity: velocity, SurfOffset: vec456, SurfID: 2001, Animation: 1189, AnimationFlags: 0x8004,
		}}, "0500 #1 80FF #1 8000 0800" + wire123 + rotWire + "1F D8 02" + velocityWire + "#1 D107" + wire456 + "#1 A504 0480"},
		{&RelayedDriverSync{5, DriverSync{
			Vehicle: 9, LeftRight: -128, Keys: 8, Rot: rot, Pos: vec123, Velocity: velocity, VehicleHealth: 1e6,
			Health: 98, Armour: 8, Weapon: 29, Siren: true, Trailer: 10, Special: 0x3F800000,
		}}, "0500 0900 80FF 0000 0800" + rotWire + wire123 + velocityWire + "FFFF E2 1D #10 #1 0000803F #1 0A00"},
		{&RelayedDriverSync{5, DriverSync{Vehicle: 9, Pos: vec123, VehicleHealth: -5, LandingGear: true}},
			"0500 0900 0000 0000 0000 #0000 000000000000" + wire123 + "00000000 0000 00 00 #01 #0 #0"},
		{&SetSpawnInfo{customInfo}, "03 07000000" + wireInfo},
		{&CreateObject{Object: 1, Model: -1000, Pos: vec123, Rot: vec456, DrawDistance: 90, ToVehicle: None, ToObject: None},
			"0100 C7480000" + wire123 + wire456 + wire90 + "00 FFFF FFFF 00"},
	} {
		if got, want := encode(t, tc.m, Dialect{}), spell(t, tc.m.Kind(), tc.wire); show(got) != show(want) {
			t.Errorf("%T:\n got %s\nwant %s", tc.m, show(got), show(want))
		}
	}
}

func TestLenientReading(t *testing.T) {
	for wire, want := range map[string]Message{
		"0201":          &RequestClass{258},
		"02":            &SpawnResponse{SpawnForced},
		"00010000":      &ToggleSpectating{true},
		"05000100":      &PickedUpPickup{None},
		"0900 ABCD #10": &ExitVehicle{9},
		"0500 07000000" + wire123 + wire90 + wire90: &ShowActor{5, 7, 0, vec123, 90, 90, false},
	} {
		got := blank(want)
		f := spell(t, want.Kind(), wire)
		if err := new(Codec).Decode(got, f, Dialect{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("decoded %+v (%v), want %+v", got, err, want)
		}
	}
}
