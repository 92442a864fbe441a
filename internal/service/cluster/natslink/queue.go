package natslink

import "sync"

// The node's own bounds are a half of these or less, so the node reports an overflow first.
const (
	maxFrames = 16384
	maxBytes  = 32 << 20
)

// queue passes frames between two goroutines in batches, and blocks neither.
type queue[T any] struct {
	// filled has a signal whenever there may be something to take.
	filled chan struct{}

	mu         sync.Mutex
	items      []T
	bytes      int
	overflowed bool
}

func (q *queue[T]) init() { q.filled = make(chan struct{}, 1) }

// put reports whether there was room.
func (q *queue[T]) put(item T, size int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.items) >= maxFrames || q.bytes+size > maxBytes {
		q.overflowed = true
		return false
	}
	q.items, q.bytes = append(q.items, item), q.bytes+size
	select {
	case q.filled <- struct{}{}:
	default:
	}
	return true
}

// take empties the queue, and says whether it has refused anything since the last time.
func (q *queue[T]) take() (items []T, overflowed bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	items, overflowed = q.items, q.overflowed
	q.items, q.bytes, q.overflowed = nil, 0, false
	return items, overflowed
}
