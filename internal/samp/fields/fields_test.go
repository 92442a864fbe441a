package fields

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestSetChangesOnlyWhatItNames(t *testing.T) {
	m := &protocol.RelayedOnFootSync{OnFootSync: protocol.OnFootSync{Pos: geom.Vec3{X: 1, Y: 2, Z: 3}, Health: 9}}
	err := Set(m, map[string]any{"player": 4, "pos": map[string]any{"z": 7.5}, "velocity.x": "NaN", "left_right": -128.0})
	if err != nil || m.Player != 4 || m.Pos != (geom.Vec3{X: 1, Y: 2, Z: 7.5}) || m.Health != 9 || m.LeftRight != -128 || !math.IsNaN(float64(m.Velocity.X)) {
		t.Fatalf("%+v, %v", m, err)
	}
	for _, colour := range []any{"#FF0000AA", 0xFF0000AA + 0.0, -16777046} {
		var line protocol.ClientMessage
		if err := Set(&line, map[string]any{"colour": colour}); err != nil || line.Colour != 0xFF0000AA {
			t.Errorf("%v gives %X, %v", colour, line.Colour, err)
		}
	}
}

func TestEveryMessageSurvivesJSON(t *testing.T) {
	messages := []protocol.Message{
		&protocol.WeaponsUpdate{TargetActor: 3, Slots: []protocol.WeaponSlot{{Slot: 2, Weapon: 24, Ammo: 7}}},
		&protocol.InitMenu{Title: "é", Columns: [2]protocol.MenuColumn{{Items: []string{"a"}}}},
	}
	for spec := range protocol.All() {
		messages = append(messages, spec.New())
	}
	for _, m := range messages {
		text, _ := json.Marshal(Get(m))
		var values map[string]any
		back := m.Spec().New()
		if json.Unmarshal(text, &values) != nil || Set(back, values) != nil || !Equal(Of(m), Of(back)) {
			t.Errorf("%s comes back as %+v", text, back)
		}
	}
}

func TestErrorsNameTheField(t *testing.T) {
	for want, values := range map[string]map[string]any{
		"target_actor must be an integer from 0 to 65535, got 1.5":    {"target_actor": 1.5},
		"slots[0].weapon must be an integer from 0 to 255, got 256":   {"slots": []any{map[string]any{"weapon": 256}}},
		`WeaponsUpdate has no field "slot"`:                           {"slot": 1},
		"slots must be a list, got nothing":                           {"slots": nil},
		"slots[0] must be an object with slot, weapon, ammo, got 1":   {"slots": []int{1}},
		`target_player must be an integer from 0 to 65535, got "one"`: {"target_player": "one"},
	} {
		if err := Set(&protocol.WeaponsUpdate{}, values); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		from       protocol.Sender
		name, want string
		rpc        bool
	}{
		{protocol.Client, "101", "Chat", true},
		{protocol.Server, "101", "PlayerChat", true},
		{protocol.Client, "207", "OnFootSync", false},
		{protocol.Server, "OnFootSync", "RelayedOnFootSync", false},
		{protocol.Server, "Chat", "only a client sends Chat; the server sends PlayerChat under the same id", true},
		{protocol.Client, "SetPlayerPos", "only the server sends SetPlayerPos", true},
		{protocol.Client, "200", "a client sends no stock RPC 200 that Knight knows", true},
	} {
		spec, err := Find(c.from, c.name, c.rpc)
		if (err == nil && spec.Name != c.want) || (err != nil && err.Error() != c.want) {
			t.Errorf("%s: got %v, %v", c.name, spec, err)
		}
	}
}

func TestCopySharesNoList(t *testing.T) {
	src := protocol.WeaponsUpdate{Slots: []protocol.WeaponSlot{{Ammo: 1}}}
	var dst protocol.WeaponsUpdate
	Copy(Of(&dst), reflect.ValueOf(src))
	dst.Slots[0].Ammo = 2
	if src.Slots[0].Ammo != 1 || Equal(Of(&dst), Of(&src)) {
		t.Fatal("the copy shares its list")
	}
}
