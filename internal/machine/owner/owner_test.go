package owner

import (
	"slices"
	"testing"
)

func TestDropTakesWhatIsLeftInOrder(t *testing.T) {
	for released := range 8 {
		var o, other Owner
		var got, want []int
		var entries []*Entry
		for i := range 3 {
			entries = append(entries, o.OnDrop(func() { got = append(got, i) }))
			other.OnDrop(func() { t.Error("another owner's item was dropped") })
		}
		for i, e := range entries {
			if released&(1<<i) == 0 {
				want = append(want, i)
				continue
			}
			e.Release()
			e.Release()
		}
		if listed := len(slices.Collect(o.All())); o.Len() != len(want) || listed != len(want) {
			t.Errorf("Len is %d and All yields %d, want %d", o.Len(), listed, len(want))
		}
		o.Drop()
		o.Drop()
		if !slices.Equal(got, want) || o.Len() != 0 || other.Len() != 3 {
			t.Errorf("dropped %v, want %v; %d and %d items are left", got, want, o.Len(), other.Len())
		}
	}
}

func TestItemsMayChangeTheirOwnerWhileItIsDropped(t *testing.T) {
	var o, inner Owner
	var got []string
	note := func(what string) func() { return func() { got = append(got, what) } }
	var first, second *Entry
	first = o.OnDrop(func() {
		first.Release()
		second.Release()
		o.OnDrop(note("added"))
	})
	second = o.OnDrop(note("released"))
	o.Add(&inner)
	inner.OnDrop(note("inner"))
	o.Drop()
	if want := []string{"inner", "added"}; !slices.Equal(got, want) {
		t.Errorf("dropped %v, want %v", got, want)
	}
}

func TestANilOwnerRecordsNothing(t *testing.T) {
	var server *Owner
	e := server.OnDrop(func() {})
	e.Release()
	if e != nil {
		t.Error("it returned an entry")
	}
}
