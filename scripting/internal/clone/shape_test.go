package clone

import (
	"slices"
	"testing"

	"github.com/dop251/goja"
)

func TestShapesAgreeWithGoja(t *testing.T) {
	if objectNames.object == nil || arrayNames.object == nil {
		t.Fatal("goja has changed how it keeps names, so state is copied slowly")
	}
	rt := goja.New()
	k := NewRealm(rt).NewClasses(nil).NewCopier(false, func() {}).keep
	object := func(code string) *goja.Object { return must(rt.RunString("(" + code + ")")).(*goja.Object) }
	for _, code := range []string{
		`{}`, `{ a: 1, b: 2 }`, `{ ab: 1 }`, `{ b: 1, a: 2 }`, `{ a: 1, 2: 2, 1: 3 }`, `{ "é": 1 }`, `Object.assign(new Map(), { a: 1 })`,
		`Object.defineProperty({ a: 1 }, "b", { value: 2 })`, `(o => (delete o.a, o))({ a: 1, b: 2 })`,
	} {
		for range 2 {
			if got, want := k.keysOf(object(code)), object(code).Keys(); !slices.Equal(got, want) {
				t.Errorf("%s has the keys %q, not %q", code, want, got)
			}
		}
	}
	for code, want := range map[string]bool{`[]`: true, `[1, undefined]`: true, `[1, , 2]`: false, `Object.assign([1], { a: 1 })`: false} {
		if o := object(code); isPlainList(o, o.Get("length").ToInteger()) != want {
			t.Errorf("isPlainList(%s) is not %v", code, want)
		}
	}
}
