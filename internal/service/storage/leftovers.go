package storage

import "time"

// A commit waits up to leftoverLimit for code that might still use the transaction.
const (
	leftoverLimit = time.Second
	leftoverPoll  = 5 * time.Millisecond
)

const awaitAdvice = "an await is missing; forEach does not await, so write for (const item of items)"

var (
	errLeftRunning = failure(Aborted, "the transaction was rolled back, because its function returned while code that it had started was still using it: "+awaitAdvice)
	errLeftFailed  = failure(Aborted, "the transaction was rolled back, because code that its function had started threw, and nothing caught that: "+awaitAdvice)
)

// Leftovers is the state of the code that a transaction's body started and did not wait for.
type Leftovers struct {
	// Threw says that some of it failed, and nothing caught the error.
	Threw bool
	// Halfway says that some of it got an answer after the body had returned,
	// and then went on to wait for something else.
	Halfway bool
	// Waiting says that some of it has not finished.
	Waiting bool
}

// review is the time between [Tx.Commit] and the commit. A statement that comes
// in it shows that an await is missing, and rolls the transaction back.
type review struct {
	leftovers func() Leftovers
	// started is set once the last statement has run, and answered once the code
	// that waited for it has run too.
	started, answered bool
	// direct says that the body has used its tx argument.
	direct bool
}

// Watch has the commit first ask for the state of the code that the body did not await.
func (tx *Tx) Watch(leftovers func() Leftovers) { tx.review = &review{leftovers: leftovers} }

// Direct returns the session for a call on the tx argument. Code that was not
// awaited may be about to make another such call, so the commit waits for that code.
func (tx *Tx) Direct() *Session {
	if tx.review != nil {
		tx.review.direct = true
	}
	return tx.Session
}

// answering reports whether code that waits for a statement of the transaction has yet to run.
func (tx *Tx) answering() bool { return tx.review != nil && !tx.review.answered }

// startReview queues the review behind the answers to the statements.
func (tx *Tx) startReview() {
	r := tx.review
	if r.started {
		return
	}
	r.started = true
	tx.storage.answers.add(func() {
		r.answered = true
		switch left := r.leftovers(); {
		case tx.ended:
		case left.Threw:
			tx.Rollback(errLeftFailed)
		case left.Halfway:
			tx.Rollback(errLeftRunning)
		default:
			tx.awaitLeftovers(min(leftoverLimit, tx.storage.timeout/4))
		}
	})
}

func (tx *Tx) awaitLeftovers(limit time.Duration) {
	if r := tx.review; !tx.ended && limit > 0 && r.direct && r.leftovers().Waiting {
		tx.storage.timers.After(leftoverPoll, func() { tx.awaitLeftovers(limit - leftoverPoll) })
		return
	}
	tx.review = nil
	tx.startNext()
}
