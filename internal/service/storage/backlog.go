package storage

var errBlocking = failure(Aborted, "the transaction was rolled back: it was waiting for something else while the gamemode ended, and it held up other writes")

// Backlog follows the writes that were waiting when a gamemode began to end.
type Backlog struct {
	storage *Storage
	// last is the newest of them. The rest is as it was at the last look.
	last, finished, steps uint64
}

// Backlog starts to follow the writes that wait now.
func (s *Storage) Backlog() *Backlog { return &Backlog{s, s.queued, s.finished, s.steps} }

// Extend adds the writes that have been called since.
func (b *Backlog) Extend() { b.last = b.storage.queued }

// Look reports whether it is worth waiting for the rest, and whether any has
// finished since the last look. A transaction that has made no call
// in all that time is rolled back, if it holds up other writes.
func (b *Backlog) Look() (remains, shrank bool) {
	s := b.storage
	shrank = s.finished > b.finished
	stalled := s.holder != nil && !s.stepping && s.steps == b.steps
	b.finished, b.steps = s.finished, s.steps
	if s.finished >= b.last || stalled && len(s.queue) == 0 {
		return false, shrank
	}
	if stalled {
		s.holder.stop(errBlocking)
	}
	return true, shrank
}
