package event_test

import (
	"slices"
	"testing"

	"knight/internal/machine/event"
)

func TestStepsDecideTheOrder(t *testing.T) {
	var l event.List[string]
	l.Listen("no step")
	l.ListenAt(3, "third")
	l.ListenAt(1, "first")
	l.Listen("no step, later")
	l.ListenAt(3, "third, later")
	l.ListenAt(2, "second")
	want := []string{"first", "second", "third", "third, later", "no step", "no step, later"}
	if got := slices.Collect(l.All()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStepAddedDuringAnEventWaitsForTheNext(t *testing.T) {
	var l event.List[int]
	for _, step := range []event.Step{2, 3, 4} {
		l.ListenAt(step, int(step))
	}
	var got []int
	for n := range l.All() {
		got = append(got, n)
		l.ListenAt(1, 1)
	}
	if !slices.Equal(got, []int{2, 3, 4}) {
		t.Errorf("got %v", got)
	}
}
