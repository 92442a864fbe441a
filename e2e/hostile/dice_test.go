package hostile

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
)

// dice makes a game's choices: from the fuzzer's bytes while they last, and then from its seed.
type dice struct {
	choices []byte
	random  *rand.Rand
}

func newDice(seed uint64, choices []byte) *dice {
	return &dice{choices, rand.New(rand.NewPCG(seed, 0))}
}

// below takes an n of up to 256.
func (d *dice) below(n int) int {
	if len(d.choices) == 0 {
		return d.random.IntN(n)
	}
	choice := int(d.choices[0])
	d.choices = d.choices[1:]
	return choice % n
}

func (d *dice) oneIn(n int) bool { return d.below(n) == n-1 }

func (d *dice) bits32() (n uint32) {
	for range 4 {
		n = n<<8 | uint32(d.below(256))
	}
	return n
}

func pick[T any](d *dice, among ...T) T { return among[d.below(len(among))] }

// number favours the edges of the game's ranges, and the bits of floats that are not finite.
func (d *dice) number() int64 {
	switch d.below(4) {
	case 0:
		return int64(d.below(14))
	case 1:
		return int64(d.below(256))
	case 2:
		return int64(d.below(3)-1) + pick[int64](d, 0, 19, 21, 40, 44, 46, 54, 128, -128, 200, 255, 611, 1000, 1193, 1812,
			2000, 2002, 4000, 1<<15, 1<<16-1, 1<<16+2, 1<<16+1010, 1<<31, 0x7F800000, 0x7FC00000, 0xFF800000)
	}
	return int64(d.bits32())
}

func (d *dice) float() float64 {
	if d.oneIn(5) {
		return float64(math.Float32frombits(d.bits32()))
	}
	return pick(d, 1.0, -1) * pick(d, math.NaN(), math.Inf(1), math.MaxFloat32, 1e-45, 1e-20, 0, 0.001, 0.5, 1, 1.01,
		1.3, 49, 51, 99, 101, 360, 999, 1001, 19999, 20001, 32768, 65536, 199999, 200001, 1e10, 2e19)
}

func (d *dice) text() string {
	var text strings.Builder
	for range d.below(5) {
		piece := pick(d, "a", " ", "%", "%n%s", "~", "~k~", "~K", "k", "~k~~GO_LEFT~", "~r~", "~n~", "~x~", "{FF0000}", "{", "}", "FF0000",
			"\x00", "\n", "\t", "\r", "\x1b", "\x7f", "é", "\u0081", "\xff", "亊", "/", "'", "-1", "0", "1e999", "Witness", "__proto__")
		text.WriteString(strings.Repeat(piece, pick(d, 1, 1, 1, 1, 2, 30, 127)))
	}
	return text.String()
}

// mutate changes one field, however deep, of what v points to.
func (d *dice) mutate(v reflect.Value) {
	switch v = reflect.Indirect(v); {
	case v.CanInt():
		v.SetInt(d.number())
	case v.CanUint():
		v.SetUint(uint64(d.number()))
	case v.CanFloat():
		v.SetFloat(d.float())
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.Kind() == reflect.String:
		v.SetString(v.String()[:v.Len()*d.below(2)] + d.text())
	case v.Kind() == reflect.Struct && v.NumField() > 0:
		d.mutate(v.Field(d.below(v.NumField())))
	case v.Kind() == reflect.Slice:
		if v.Len() == 0 || d.oneIn(3) {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		}
		d.mutate(v.Index(d.below(min(v.Len(), 256))))
	}
}

// mangle changes a payload in ways that no field can.
func (d *dice) mangle(payload []byte, bits int) ([]byte, int) {
	switch {
	case len(payload) == 0 || d.oneIn(4):
		payload = append(payload, d.text()...)
		return payload, 8 * len(payload)
	case d.oneIn(4):
		return payload, bits * d.below(256) / 256
	}
	for range 1 + d.below(4) {
		payload[d.below(min(len(payload), 256))] = byte(d.below(256))
	}
	return payload, bits
}
