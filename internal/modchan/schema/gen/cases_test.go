package gen

import (
	"bytes"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"testing"

	"knight/internal/modchan/schema"
)

func everyFeature(t *testing.T) (messages []*schema.Message) {
	t.Helper()
	text, err := os.ReadFile("testdata/messages.json")
	must(t, err)
	tree, err := schema.ParseJSON(string(text))
	must(t, err)
	for i, member := range tree.(schema.Object) {
		m, err := schema.Compile(uint8(200+i), member.Name, uint8(1+i), member.Value)
		must(t, err)
		messages = append(messages, m)
	}
	return messages
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// randomValues makes valid values, often at the ends of their ranges.
type randomValues struct{ *rand.Rand }

func (d randomValues) length(t *schema.Type) int {
	if t.High <= 300 && d.IntN(8) == 0 {
		return int(t.High)
	}
	return int(t.Low) + d.IntN(int(min(t.High-t.Low, 6))+1)
}

func (d randomValues) value(t *schema.Type) any {
	switch t.Kind {
	case schema.Int:
		return d.integer(t)
	case schema.Float:
		return d.float(t)
	case schema.Bool:
		return d.IntN(2) == 0
	case schema.Enum:
		return t.Choices[d.IntN(len(t.Choices))]
	case schema.Text:
		letters := []rune("a\"\\%\n\u007f\u0080é\u07ff\u0800€\ufeff\ufffd😀\U0010ffff\x00")
		text := ""
		for n := d.length(t); len(text) < n; {
			if next := string(letters[d.IntN(len(letters))]); len(text+next) <= n && (t.Size > 0 || next != "\x00") {
				text += next
			}
		}
		return text
	case schema.Bytes:
		data := make([]byte, d.length(t))
		for i := range data {
			data[i] = byte(d.Uint32())
		}
		return data
	case schema.Array:
		items := make([]any, d.length(t))
		for i := range items {
			items[i] = d.value(t.Item)
		}
		return items
	}
	values := make(schema.Values, len(t.Fields))
	for i, f := range t.Fields {
		if !f.Optional || d.IntN(2) == 0 {
			values[i] = d.value(f.Type)
		}
	}
	return values
}

func (d randomValues) integer(t *schema.Type) any {
	low, _ := big.NewFloat(t.Low).Int(nil)
	high, _ := big.NewFloat(t.High).Int(nil)
	one := big.NewInt(1)
	if t.High >= math.MaxInt64 { // a float64 has rounded it up
		high.Sub(high, one)
	}
	n := new(big.Int).SetUint64(d.Uint64())
	n.Mod(n, new(big.Int).Add(new(big.Int).Sub(high, low), one)).Add(n, low)
	n = []*big.Int{low, high, n, n}[d.IntN(4)]
	if t.Wide() {
		return n
	}
	return float64(n.Int64())
}

func (d randomValues) float(t *schema.Type) float64 {
	for {
		// Most are no f32, so that each target has to round; one is a tie.
		n := []float64{
			t.Low, t.High, 0, math.Copysign(0, -1), 1e-42, 5e-324, 1 + 0x1p-24, 2 - 0x1p-30,
			d.NormFloat64(), d.NormFloat64() / 20, math.Float64frombits(d.Uint64()), float64(math.Float32frombits(d.Uint32())),
		}[d.IntN(12)]
		if t.Has(n) {
			return n
		}
	}
}

// damage returns a payload that may or may not be valid still.
func (d randomValues) damage(payload []byte) []byte {
	payload = bytes.Clone(payload)
	switch how := d.IntN(6); {
	case how == 0 || len(payload) == 0:
		return append(payload, byte(d.Uint32()))
	case how == 1:
		return payload[:d.IntN(len(payload))]
	case how == 2:
		payload[d.IntN(len(payload))] ^= 1 << d.IntN(8)
	default:
		at := d.IntN(len(payload))
		runs := []string{"\x00", "\xff\xff", "\x80\x7f", "\xf0\x7f", "\xc0\x80", "\xed\xa0\x80", "\xe0\x80\x80", "\xf4\x90\x80\x80", "\x01"}
		copy(payload[at:], runs[d.IntN(len(runs))])
	}
	return payload
}
