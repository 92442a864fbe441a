package clone

import (
	"bytes"
	"testing"

	"github.com/dop251/goja"
)

// FuzzDecode wants any bytes refused, or built into a value that encodes and decodes to itself.
func FuzzDecode(f *testing.F) {
	rt := goja.New()
	realm := NewRealm(rt)
	encode := func(t testing.TB, v goja.Value) []byte {
		copied, err := realm.NewCopier(Structured).Copy(v, "it")
		if err != nil {
			t.Fatal(err)
		}
		data, err := Encode(copied, 1<<30)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for _, source := range []string{
		`[1, -0, 2n ** 70n, "é\ud800", , undefined]`, `(o => o.o = o)({ a: [null] })`, `new Map([[new Date(5), new Set([/a/g])]])`,
		`[new TypeError("x"), new Uint16Array(2), new DataView(new ArrayBuffer(3), 1)]`,
	} {
		v, err := rt.RunString(source)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(encode(f, v))
	}
	f.Add([]byte("\x01V\x08DataViewr\x00i\x00i\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		copied, err := realm.Decode(data)
		var built goja.Value
		if err != nil || rt.Try(func() { built = realm.NewBuilder().Build(copied) }) != nil {
			return
		}
		first := encode(t, built)
		copied, err = realm.Decode(first)
		if err != nil {
			t.Fatal(err)
		}
		if second := encode(t, realm.NewBuilder().Build(copied)); !bytes.Equal(first, second) {
			t.Errorf("%q became %q", first, second)
		}
	})
}
