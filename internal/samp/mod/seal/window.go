package seal

// unorderedLane takes its frames in any order, so that the data of one mod
// stream does not outdate another's.
const unorderedLane = 3

const windowSize = 1024

// window remembers which of the latest numbers have come.
type window struct {
	next uint64
	seen [windowSize]bool
}

// admit takes a number that has not come before, and is not too old to tell.
func (w *window) admit(number uint64) bool {
	if number < w.next && (w.next-number > windowSize || w.seen[number%windowSize]) {
		return false
	}
	for n := w.next; n < min(number, w.next+windowSize); n++ {
		w.seen[n%windowSize] = false
	}
	w.seen[number%windowSize], w.next = true, max(w.next, number+1)
	return true
}

// fresh counts an authentic frame, unless it is a replay.
func (s *Session) fresh(lane, number uint64) bool {
	if lane == unorderedLane {
		return s.unordered.admit(number)
	}
	if number < s.next[lane] {
		return false
	}
	s.next[lane] = number + 1
	return true
}
