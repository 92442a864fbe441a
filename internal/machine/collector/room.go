package collector

import "time"

const (
	// interval is the wanted time between two collections.
	interval = 2 * time.Second
	maxRoom  = 48 << 20
	// Go treats a smaller heap as if it had this size.
	smallestHeap = 4 << 20
)

// nextRoom returns what the heap may grow by, given how much was allocated
// between the last two collections. It at most doubles, so one burst costs little.
func nextRoom(room, live, allocated int, took time.Duration) int {
	usual := max(live, smallestHeap)
	wanted := float64(allocated) * interval.Seconds() / max(took, time.Millisecond).Seconds()
	room = int(min(wanted, float64(2*max(room, usual)), maxRoom))
	if room <= usual {
		return 0
	}
	return room
}

// percentFor converts room to Go's GC percentage, which also applies to smallestHeap.
func percentFor(room, live int) int {
	return max(usualPercent, int(usualPercent*int64(room)/int64(max(live, smallestHeap))))
}
