package e2e

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"knight/client"
	"knight/internal/harness"
	"knight/internal/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/rpc"
)

// chaosBot plays at random, and keeps track of what a game client would hold.
type chaosBot struct {
	*harness.Bot
	dialect protocol.Dialect
	codec   protocol.Codec
	holds   map[string]bool
}

func chaosConnect(h *harness.Harness, name string, random *rand.Rand) *chaosBot {
	options := client.Options{Name: name, DL: random.IntN(2) == 0, ClientMod: random.IntN(2) == 0}
	return &chaosBot{Bot: h.Connect(options), dialect: protocol.Dialect{DL: options.DL}, holds: map[string]bool{}}
}

// play ignores errors, since most actions make no sense most of the time.
func (b *chaosBot) play(random *rand.Rand) {
	small, spot := random.IntN(4), client.Vec3{X: 30 * random.Float32(), Y: 30 * random.Float32(), Z: 3}
	actions := []func() error{
		func() error { return b.Spawn(small) },
		func() error { return b.Spawn(small) },
		func() error { return b.MoveTo(spot, 20) },
		func() error { return b.Teleport(client.Vec3{X: spot.X + float32(small/3*500), Y: spot.Y}) },
		func() error { return b.EnterVehicle(1+random.IntN(5), small/2) },
		func() error { return b.EnterVehicle(1+random.IntN(5), 0) },
		func() error { return b.SetKeys(random.Uint32N(256)) },
		func() error { return b.Shoot(random.IntN(20)) },
		func() error { return b.PickUp(small) },
		func() error { return b.AnswerDialog(true, small-1, "") },
		func() error { return b.Say([]string{"hi", "/help", "/c1 0", "%~{FF0000}"}[small]) },
		[]func() error{b.ExitVehicle, b.ExitVehicle, b.RequestScores, b.Die}[small],
	}
	if random.IntN(200) == 0 {
		b.Close()
	}
	_ = actions[random.IntN(len(actions))]()

	// The bot has no action for most messages.
	for sent := 0; sent < 3; {
		if m := protocol.FromClient(protocol.Kind{RPC: random.IntN(2) == 0, ID: uint8(random.Uint32())}); m != nil {
			chaosFill(reflect.ValueOf(m).Elem(), random)
			_ = b.SendRaw(b.codec.Encode(m, b.dialect))
			sent++
		}
	}
}

// chaosFill favours small values, which often pass the checks.
func chaosFill(v reflect.Value, random *rand.Rand) {
	n := []int64{0, 0, 0, 1, 1, 1, 2, 3, 4, 24, -1}[random.IntN(11)]
	switch {
	case v.CanInt():
		v.SetInt(n)
	case v.CanUint():
		v.SetUint(uint64(n))
	case v.CanFloat():
		v.SetFloat([]float64{0, 0, 0, 0, 1, 1, 0.5, -1, 1e-30, 3e38}[random.IntN(10)])
	case v.Kind() == reflect.Bool:
		v.SetBool(n > 0)
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			chaosFill(field, random)
		}
	}
}

// checkWire requires that what has arrived decodes, which takes finite floats,
// and that it fits what the client holds.
func (b *chaosBot) checkWire(t *testing.T) {
	defer b.Forget()
	for _, frame := range b.Frames() {
		m := protocol.FromServer(frame.Kind)
		if m == nil {
			if frame.Kind.RPC && !rpc.IsFree(int(frame.Kind.ID)) {
				t.Errorf("player %d got the unknown %v", b.ID(), frame.Kind)
			}
			continue
		}
		if err := b.codec.Decode(m, frame, b.dialect); err != nil {
			t.Errorf("player %d got a bad %T: %v", b.ID(), m, err)
		} else if !b.follow(m) {
			t.Errorf("player %d got %T%+[2]v, which does not fit what he holds", b.ID(), m)
		}
	}
}

func (b *chaosBot) follow(message protocol.Message) (fits bool) {
	has := func(kind string, id any) bool { return b.holds[fmt.Sprint(kind, id)] }
	turn := func(kind string, id any, on bool) bool {
		was := has(kind, id)
		b.holds[fmt.Sprint(kind, id)] = on
		return was != on
	}
	switch m := message.(type) {
	case *protocol.GameModeRestart:
		clear(b.holds)
	case *protocol.ServerQuit:
		turn("player", m.Player, false)
	case *protocol.WorldPlayerAdd:
		return turn("player", m.Player, true)
	case *protocol.WorldPlayerRemove:
		return turn("player", m.Player, false)
	case *protocol.SpectatePlayer:
		return has("player", m.Player)
	case *protocol.WorldVehicleAdd:
		return turn("vehicle", m.Vehicle, true)
	case *protocol.WorldVehicleRemove:
		return turn("vehicle", m.Vehicle, false)
	case *protocol.AttachTrailer:
		return has("vehicle", m.Vehicle) && has("vehicle", m.Trailer)
	case *protocol.ShowActor:
		return turn("actor", m.Actor, true)
	case *protocol.HideActor:
		return turn("actor", m.Actor, false)
	case *protocol.ApplyActorAnimation:
		return has("actor", m.Actor)
	case *protocol.CreatePickup:
		return turn("pickup", m.Pickup, true)
	case *protocol.DestroyPickup:
		return turn("pickup", m.Pickup, false)
	case *protocol.Create3DTextLabel:
		return turn("label", m.Label, true) && m.Text != ""
	case *protocol.Delete3DTextLabel:
		return turn("label", m.Label, false)
	case *protocol.InitMenu:
		turn("menu", m.Menu, true)
	case *protocol.ShowMenu:
		return has("menu", m.Menu)
	case *protocol.HideMenu:
		return has("menu", m.Menu)
	case *protocol.CreateObject:
		return int(m.Object) <= b.dialect.LastObject()
	}
	return true
}

// chaosPlayersIn returns a path to each player that the world still points to.
// It cannot see into closures.
func chaosPlayersIn(w *world.World) (paths []string) {
	type visit struct {
		at   uintptr
		kind reflect.Type
	}
	seen := map[visit]bool{}
	var trail []string
	var walk func(step string, v reflect.Value)
	walk = func(step string, v reflect.Value) {
		trail = append(trail, step)
		defer func() { trail = trail[:len(trail)-1] }()
		switch v.Kind() {
		case reflect.Pointer:
			here := visit{v.Pointer(), v.Type()}
			if v.IsNil() || seen[here] {
				return
			}
			if seen[here] = true; v.Type() == reflect.TypeFor[*player.Player]() {
				paths = append(paths, fmt.Sprint(trail))
				return
			}
			walk("", v.Elem())
		case reflect.Interface:
			walk("", v.Elem())
		case reflect.Struct:
			for i := range v.NumField() {
				// Env leads to the simulated network, and so to the bots.
				if field := v.Type().Field(i); field.Name != "Env" && field.Name != "env" {
					walk(field.Name, v.Field(i))
				}
			}
		case reflect.Slice, reflect.Array:
			for i := 0; i < v.Len() && v.Type().Elem().Kind() > reflect.Complex128; i++ {
				walk("", v.Index(i))
			}
		case reflect.Map:
			for key, value := range v.Seq2() {
				walk("key", key)
				walk("", value)
			}
		}
	}
	walk("world", reflect.ValueOf(w))
	return paths
}
