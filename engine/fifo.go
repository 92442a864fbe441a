package engine

import "slices"

// fifo is a queue that allocates nothing once it has grown.
type fifo struct {
	items []*session
	head  int
}

func (q *fifo) len() int { return len(q.items) - q.head }

func (q *fifo) push(s *session) {
	if len(q.items) == cap(q.items) && q.head >= q.len() {
		q.items, q.head = slices.Delete(q.items, 0, q.head), 0
	}
	q.items = append(q.items, s)
}

func (q *fifo) pop() *session {
	s := q.items[q.head]
	q.items[q.head] = nil
	q.head++
	return s
}

func (q *fifo) remove(s *session) {
	if i := slices.Index(q.items, s); i >= 0 {
		q.items = slices.Delete(q.items, i, i+1)
	}
}
