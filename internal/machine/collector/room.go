package collector

import "time"

const (
	// interval between collections is what more room aims for.
	interval = 2 * time.Second
	maxRoom  = 48 << 20
	// Go takes a heap for at least this large.
	smallestHeap = 4 << 20
)

// nextRoom returns what the heap may grow by, given how much was allocated
// between the last two collections. It at most doubles, so one burst costs little.
func nextRoom(room, live, allocated int, took time.Duration) int {
	usual := max(live, smallestHeap)
	wanted := float64(allocated) * interval.Seconds() / max(took, time.Millisecond).Seconds()
	if room = int(min(wanted, float64(2*max(room, usual)), maxRoom)); room <= usual {
		return 0
	}
	return room
}

// percentFor says it as Go wants it, which also scales the smallest heap.
func percentFor(room, live int) int {
	return max(usualPercent, int(usualPercent*int64(room)/int64(max(live, smallestHeap))))
}
