package pool

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPoolAgreesWithAPlainArray(t *testing.T) {
	const first, last = 3, 22
	random, p := rand.New(rand.NewPCG(1, 2)), New[int]("things", first, last)
	var model [last + 3]*int
	for step := range 5000 {
		if id := random.IntN(len(model)); random.IntN(2) == 0 {
			p.Remove(id)
			model[id] = nil
		} else {
			fits := func(id int) bool { return step%3 != 0 || id%2 == 0 }
			want := first
			for want <= last && (model[want] != nil || !fits(want)) {
				want++
			}
			got, err := p.AddWhere(&step, fits)
			if errors.Is(err, ErrFull) != (want > last) || (err == nil && got != want) {
				t.Fatalf("step %d: got id %d and %v, want id %d", step, got, err, want)
			}
			if err == nil {
				model[got] = &step
			}
		}
		var all []*int
		highest := first - 1
		for id, item := range model {
			if p.Get(id) != item {
				t.Fatalf("step %d: id %d holds the wrong item", step, id)
			}
			if item != nil {
				all, highest = append(all, item), id
			}
		}
		if p.Len() != len(all) || p.Highest() != highest || !slices.Equal(slices.Collect(p.All()), all) {
			t.Fatalf("step %d: %d items up to id %d, want %d up to %d", step, p.Len(), p.Highest(), len(all), highest)
		}
	}
}

func TestFullPoolNamesItsSize(t *testing.T) {
	p := New[int]("cars", 1, 2)
	p.Put(1, new(0))
	p.Put(2, new(0))
	if _, err := p.Add(new(0)); err == nil || !strings.Contains(err.Error(), "room for 2 cars") {
		t.Errorf("got %v", err)
	}
}

func TestItemsMayGoDuringALoop(t *testing.T) {
	p := New[int]("things", 0, 9)
	for id := range 4 {
		p.Put(id, &id)
	}
	var seen []int
	for id := range p.All() {
		seen = append(seen, *id)
		p.Remove(*id)
		p.Remove(*id + 1)
	}
	if !slices.Equal(seen, []int{0, 2}) || p.Len() != 0 {
		t.Errorf("saw %v, and %d are left", seen, p.Len())
	}
}
