package client

import (
	"encoding/hex"
	"math"
	"strings"
	"testing"

	"knight/internal/samp/protocol"
)

func TestStockValuesReachTheWireUnchanged(t *testing.T) {
	slots := make([]Fields, protocol.MaxWeaponSlots+1)
	for i := range slots {
		slots[i] = Fields{"weapon": 38}
	}
	for name, c := range map[string]struct {
		values Fields
		want   string
	}{
		"ClickMap":      {Fields{"pos": Fields{"x": 1, "y": math.Inf(1)}, "pos.z": "NaN"}, "0000803f0000807f0000c07f"},
		"RequestClass":  {Fields{"class": -1}, "ffffffff"},
		"Command":       {Fields{"text": strings.Repeat("a", 2000)}, "d0070000" + strings.Repeat("61", 2000)},
		"WeaponsUpdate": {Fields{"slots": slots}, "00000000" + strings.Repeat("00260000", len(slots))},
	} {
		change, err := newChange(name, c.values, protocol.Dialect{})
		if err != nil {
			t.Fatal(err)
		}
		m := change.spec.New()
		change.apply(m)
		if got := hex.EncodeToString(encodeAlone(m, protocol.Dialect{}).Payload); got != c.want {
			t.Errorf("%s is %s, want %s", name, got, c.want)
		}
	}
}

func TestEveryMessageOfAClientCanBeSent(t *testing.T) {
	for spec := range protocol.SentBy(protocol.Client) {
		values := Stock{message: spec.New()}.Fields()
		if err := (Options{}).CheckStock(spec.Name, values); err != nil {
			t.Error(err)
		}
	}
}
