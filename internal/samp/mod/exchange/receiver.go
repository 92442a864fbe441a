package exchange

import (
	"slices"

	"golang.org/x/time/rate"

	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// Memory is a bound on the bytes that blobs hold.
type Memory struct{ Used, Limit int }

// Take counts n more bytes, unless they do not fit.
func (m *Memory) Take(n int) bool {
	if n > m.Limit-m.Used {
		return false
	}
	m.Used += n
	return true
}

// Receiver is an incoming blob.
type Receiver struct {
	transfer
	memory   *Memory
	pace     *rate.Limiter
	booked   *rate.Reservation
	accepted bool
	data     []byte
	limit    int
}

// Offered records an offer, which then awaits Accept or Cancel. Its data will
// count against memory, and be asked for at a pace in bytes, whose burst is at
// least Window.
func (b *Blobs) Offered(id uint32, size int, memory *Memory, pace *rate.Limiter, watcher Watcher) *Receiver {
	r := &Receiver{transfer: transfer{ID: id, Size: size, blobs: b, watcher: watcher}, memory: memory, pace: pace}
	b.Receiving = append(b.Receiving, r)
	r.watch(r.stalled)
	return r
}

func (r *Receiver) stalled() {
	if !r.pause.Pending() { // otherwise the sender waits for us, and the next credit restarts the timer
		r.Cancel(Stalled)
	}
}

// Accepted reports whether Accept has been called.
func (r *Receiver) Accepted() bool { return r.accepted }

// Accept asks for the data.
func (r *Receiver) Accept() {
	if r.ended || r.accepted {
		return
	}
	r.accepted = true
	r.watch(r.stalled)
	r.advance()
}

// Expects reports whether a piece is the next, and was asked for.
func (r *Receiver) Expects(f *wire.Data) bool {
	return r.accepted && f.Offset == uint32(len(r.data)) && len(r.data)+len(f.Bytes) <= r.limit
}

// Data takes a piece, and reports whether it was the next.
func (r *Receiver) Data(f *wire.Data) bool {
	switch {
	case f.Offset != uint32(len(r.data)):
		return false
	case !r.Expects(f):
		r.Cancel(Invalid)
	case !r.grow(len(f.Bytes)):
		r.Cancel(NoMemory)
	default:
		r.data = append(r.data, f.Bytes...)
		if r.moved(len(r.data)) {
			r.watch(r.stalled)
		}
		r.advance()
	}
	return true
}

// grow makes room for n more bytes. What has arrived decides how much, never
// the size that was claimed.
func (r *Receiver) grow(n int) bool {
	needed := len(r.data) + n
	if needed <= cap(r.data) {
		return true
	}
	room := min(max(needed, 2*cap(r.data)), r.Size)
	if !r.memory.Take(room - cap(r.data)) {
		return false
	}
	r.data = append(make([]byte, 0, room), r.data...)
	return true
}

// advance finishes the blob, or gives the credit that is due.
func (r *Receiver) advance() {
	if len(r.data) == r.Size {
		r.credit(r.Size)
		r.End(nil)
		return
	}
	r.ask()
	if len(r.data) >= r.reported+creditStep {
		r.report(len(r.data))
	}
}

func (r *Receiver) ask() {
	limit := min(r.Size, len(r.data)+Window)
	if r.pause.Pending() || limit < min(r.Size, r.limit+creditStep) || limit == r.limit {
		return
	}
	timers := r.blobs.Link.Timers
	now := timers.Now()
	if r.pace.TokensAt(now) < float64(limit-r.limit) { // small steps keep a slow pace even
		limit = min(limit, r.limit+creditStep)
	}
	r.booked = r.pace.ReserveN(now, limit-r.limit)
	wait := r.booked.DelayFrom(now)
	if wait == 0 {
		r.credit(limit)
		return
	}
	r.pause = timers.After(wait, func() {
		if len(r.data) == r.limit { // the sender was waiting for this
			r.watch(r.stalled)
		} else if !r.stall.Pending() {
			r.Cancel(Stalled)
			return
		}
		r.credit(limit)
		r.ask()
	})
}

func (r *Receiver) credit(limit int) {
	r.limit = limit
	r.blobs.Link.Send(&wire.Credit{ID: r.ID, Received: uint32(len(r.data)), Limit: uint32(limit)}, protocol.Essential)
}

// Cancel refuses or ends the blob, and tells the sender. It reports whether it
// was under way.
func (r *Receiver) Cancel(why wire.Error) bool {
	if r.ended {
		return false
	}
	r.blobs.Link.Send(&wire.Decline{ID: r.ID, Why: why}, protocol.Essential)
	r.End(&why)
	return true
}

// End ends the blob without telling the sender.
func (r *Receiver) End(failure *wire.Error) {
	if r.ended {
		return
	}
	if r.pause.Pending() {
		r.booked.CancelAt(r.blobs.Link.Timers.Now())
	}
	r.stop()
	data := r.data
	r.memory.Used -= cap(data)
	r.data = nil
	r.blobs.Receiving = slices.DeleteFunc(r.blobs.Receiving, func(other *Receiver) bool { return other == r })
	if failure != nil {
		r.watcher.Done(nil, failure)
		return
	}
	r.report(r.Size)
	r.watcher.Done(data, nil)
}
