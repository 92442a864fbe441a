package event_test

import (
	"testing"

	"knight/internal/machine/event"
)

type speakers struct{ event.List[func() string] }

func (s *speakers) add(word string) *event.Handle { return s.Listen(func() string { return word }) }

func (s *speakers) expect(t *testing.T, want string) {
	t.Helper()
	got := ""
	for fn := range s.All() {
		got += fn()
	}
	if got != want {
		t.Errorf("heard %q, want %q", got, want)
	}
}

func TestMutedListenerKeepsItsPlace(t *testing.T) {
	var s speakers
	s.expect(t, "")
	s.add("a")
	b := s.add("b")
	s.add("c")
	b.SetEnabled(false)
	s.expect(t, "ac")
	b.SetEnabled(true)
	s.expect(t, "abc")
}

func TestRemovalIsForGood(t *testing.T) {
	var s speakers
	a := s.add("a")
	s.add("b")
	if !a.Remove() || a.Remove() {
		t.Error("only the first removal should count")
	}
	a.SetEnabled(true)
	if a.Enabled() {
		t.Error("a removed listener came back")
	}
	s.expect(t, "b")
}

func TestChangesDuringAnEvent(t *testing.T) {
	var s speakers
	var a, c *event.Handle
	a = s.Listen(func() string {
		s.add("e")
		a.Remove()
		c.Remove()
		return "a"
	})
	s.add("b")
	c = s.add("c")
	s.add("d")
	s.expect(t, "abd")
	s.expect(t, "bde")
}

func TestRaisingStopsEarlyAndAllocatesNothing(t *testing.T) {
	var s speakers
	s.add("stop")
	s.Listen(func() string {
		t.Error("the event went on")
		return ""
	})
	allocs := testing.AllocsPerRun(10, func() {
		for fn := range s.All() {
			if fn() == "stop" {
				break
			}
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
