package work

import (
	"slices"
	"testing"

	"knight/internal/machine"
)

// heldEnv keeps the jobs that were started until the test runs them.
type heldEnv struct {
	machine.Env
	started []Job
}

func (e *heldEnv) Go(job Job) { e.started = append(e.started, job) }

func (e *heldEnv) finishOne() {
	job := e.started[0]
	e.started = e.started[1:]
	job()()
}

func TestLaneKeepsItsOrderAndBounds(t *testing.T) {
	env := &heldEnv{}
	lane := NewLane(env, "hashes", 2, 3)
	var finished []int
	add := func(n int) error {
		return lane.Go(func() func() { return func() { finished = append(finished, n) } })
	}
	for n := range 5 {
		if err := add(n); err != nil {
			t.Fatal(err)
		}
	}
	if err := add(5); err == nil || err.Error() != "too many hashes are waiting: the limit is 3" {
		t.Errorf("a full lane said %v", err)
	}
	lane.Idle(func() { finished = append(finished, -1) })
	for len(env.started) > 0 {
		if len(env.started) > 2 {
			t.Fatalf("%d jobs run at once", len(env.started))
		}
		env.finishOne()
	}
	if want := []int{0, 1, 2, 3, 4, -1}; !slices.Equal(finished, want) {
		t.Errorf("got %v, want %v", finished, want)
	}
}

func TestLaneIsNotIdleBetweenChainedJobs(t *testing.T) {
	env := &heldEnv{}
	lane := NewLane(env, "writes", 1, 0)
	var order []string
	second := func() func() { return func() { order = append(order, "second") } }
	if err := lane.Go(func() func() { return func() { _ = lane.Go(second) } }); err != nil {
		t.Fatal(err)
	}
	lane.Idle(func() { order = append(order, "idle") })
	env.finishOne()
	env.finishOne()
	if !slices.Equal(order, []string{"second", "idle"}) {
		t.Errorf("got %v", order)
	}
}

func TestAPanicFreesItsPlace(t *testing.T) {
	env := &heldEnv{}
	lane := NewLane(env, "hashes", 1, 1)
	var second error
	_ = lane.Go(func() func() { panic("first") })
	_ = lane.Go(func() func() {
		err := lane.Try(func() error { panic("second") })
		return func() { second = err }
	})
	env.finishOne()
	env.finishOne()
	if lane.Len() != 0 || second == nil || second.Error() != "internal error in Knight: second" {
		t.Errorf("%d jobs are left, and the second ended with %v", lane.Len(), second)
	}
}
