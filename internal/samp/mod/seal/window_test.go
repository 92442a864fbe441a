package seal

import "testing"

func TestWindowTakesEachNumberOnceInAnyOrder(t *testing.T) {
	var w window
	for _, step := range []struct {
		number uint64
		want   bool
	}{
		{2, true}, {0, true}, {2, false}, {1, true}, {0, false},
		{1025, true}, {1, false}, {2, false}, {3, true}, {1024, true}, {1025, false},
		{1 << 60, true}, {1026, false}, {1<<60 - 1023, true}, {1<<60 - 1024, false},
	} {
		if got := w.admit(step.number); got != step.want {
			t.Errorf("admit(%d) = %v", step.number, got)
		}
	}
}
