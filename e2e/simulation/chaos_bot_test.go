package simulation

import (
	"math/rand/v2"
	"reflect"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

// chaosBot plays at random.
type chaosBot struct {
	*harness.Bot
	wire
}

func chaosConnect(h *harness.Harness, name string, random *rand.Rand) *chaosBot {
	options := client.Options{Name: name, DL: random.IntN(2) == 0, ClientMod: random.IntN(2) == 0}
	return &chaosBot{Bot: h.Connect(options), wire: newWire(options.DL)}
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
