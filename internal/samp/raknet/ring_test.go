package raknet

import "testing"

func TestRingKeepsItsMemoryOnlyWhileBurstsGoOn(t *testing.T) {
	var r ring[int]
	burst := func(n int) {
		for i := range n {
			r.push(i)
		}
		for range n {
			r.pop()
		}
		r.trim()
	}
	burst(200)
	if len(r.items) < 200 {
		t.Error("it gave back memory that was in use since the last trim")
	}
	burst(3)
	if r.items != nil {
		t.Errorf("it kept %d places for 3 items", len(r.items))
	}
}
