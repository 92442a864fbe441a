package player_test

import (
	"testing"
	"time"

	"knight/internal/dev/playertest"
	"knight/internal/world/player"
)

func TestBudgetAllowsABacklogAndThenItsRate(t *testing.T) {
	room := playertest.NewRoom()
	budget, ann, bob := player.NewBudget(room.Roster, 10), room.Join(t), room.Join(t)
	for i, step := range []struct {
		wait time.Duration
		p    *player.Player
		want int
	}{{0, ann, 60}, {0, bob, 60}, {time.Second, ann, 10}, {time.Hour, ann, 60}} {
		room.Now = room.Now.Add(step.wait)
		got := 0
		for range 1000 {
			if budget.Take(step.p) {
				got++
			}
		}
		if got != step.want {
			t.Errorf("step %d passed %d, want %d", i, got, step.want)
		}
	}
}

func TestBudgetDoesNotAllocate(t *testing.T) {
	room := playertest.NewRoom()
	budget, ann := player.NewBudget(room.Roster, 10), room.Join(t)
	if n := testing.AllocsPerRun(100, func() { budget.Take(ann) }); n != 0 {
		t.Errorf("a message allocates %v times", n)
	}
}

func BenchmarkBudget(b *testing.B) {
	room := playertest.NewRoom()
	budget, ann := player.NewBudget(room.Roster, 10), room.Join(b)
	for b.Loop() {
		room.Now = room.Now.Add(time.Second)
		budget.Take(ann)
	}
}
