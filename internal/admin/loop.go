package admin

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"knight/internal/machine"
)

// maxPosted is how many requests may wait for the loop, so that they do not pile up while it is stuck.
const maxPosted = 8

var errStuck = errors.New("the game loop does not answer")

// loop lets a request's goroutine run code on the game loop.
type loop struct {
	env machine.Env
	// timeout is longer than any one handler may run.
	timeout time.Duration
	slots   chan struct{}
}

// run has the loop call fn. After an error, fn has not run and never will.
func (l *loop) run(ctx context.Context, fn func()) error {
	ctx, cancel := context.WithTimeout(ctx, l.timeout)
	defer cancel()
	select {
	case l.slots <- struct{}{}:
	case <-ctx.Done():
		return errStuck
	}
	var claimed atomic.Bool
	done := make(chan struct{})
	go l.env.Post(func() { // Post waits while the mailbox is full
		<-l.slots
		if claimed.CompareAndSwap(false, true) {
			defer close(done)
			fn()
		}
	})
	select {
	case <-done:
	case <-ctx.Done():
		if claimed.CompareAndSwap(false, true) {
			return errStuck
		}
		<-done
	}
	return nil
}

// recent shares one answer of the loop among all who ask at about the same
// time, so that the loop's work does not grow with their number.
type recent[T any] struct {
	loop *loop
	life time.Duration
	read func() T

	turn  chan struct{} // a lock that a request can give up on
	value T
	taken time.Time
}

func newRecent[T any](l *loop, life time.Duration, read func() T) *recent[T] {
	return &recent[T]{loop: l, life: life, read: read, turn: make(chan struct{}, 1)}
}

func (r *recent[T]) get(ctx context.Context) (value T, err error) {
	ctx, cancel := context.WithTimeout(ctx, r.loop.timeout)
	defer cancel()
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return value, errStuck
	}
	if now := r.loop.env.Now; now().Sub(r.taken) >= r.life {
		err = r.loop.run(ctx, func() { r.value, r.taken = r.read(), now() })
	}
	return r.value, err
}
