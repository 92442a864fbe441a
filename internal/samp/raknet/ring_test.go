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
	if burst(200); len(r.items) < 200 {
		t.Error("it gave back memory that was in use since the last trim")
	}
	if burst(3); r.items != nil {
		t.Errorf("it kept %d places for 3 items", len(r.items))
	}
}
