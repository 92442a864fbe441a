package exchange

import (
	"slices"

	"knight/internal/machine/timer"
	"knight/internal/samp/mod/wire"
)

const (
	// Window is how much of a blob may be on its way.
	Window = 64 << 10
	// creditStep is the least that is worth a credit.
	creditStep = Window / 4
)

// Blobs are those under way with one mod.
type Blobs struct {
	Link Link
	// Sending and Receiving are in the order of their offers.
	Sending   []*Sender
	Receiving []*Receiver
}

// Watcher is told of a blob's progress and its end. Either function may end any blob.
type Watcher struct {
	// Progress tells how many bytes the receiver has, each time that is more.
	Progress func(transferred int)
	// Done runs once. A receiver that succeeded gets the data, to keep.
	Done func(data []byte, failure *wire.Error)
}

// transfer is what both ends keep of a blob.
type transfer struct {
	ID   uint32
	Size int

	blobs   *Blobs
	watcher Watcher
	ended   bool
	// reported is the last progress, and mark the last that put off a stall.
	reported, mark int
	// pause is a wait that this end chose.
	stall, pause *timer.Timer
}

// Ended reports whether the blob has succeeded or failed.
func (t *transfer) Ended() bool { return t.ended }

// watch restarts the timer that detects a stall.
func (t *transfer) watch(stalled func()) {
	t.stall.Stop()
	t.stall = t.blobs.Link.Timers.After(t.blobs.Link.Stall, stalled)
}

// moved reports whether the blob has come far enough to count as moving. Without a
// minimum, a byte now and then would hold its memory for ever.
func (t *transfer) moved(transferred int) bool {
	if transferred < t.mark+wire.MaxPiece {
		return false
	}
	t.mark = transferred
	return true
}

func (t *transfer) report(transferred int) {
	if transferred > t.reported {
		t.reported = transferred
		t.watcher.Progress(transferred)
	}
}

func (t *transfer) stop() {
	t.ended = true
	t.stall.Stop()
	t.pause.Stop()
}

// Sender returns the outgoing blob with an id, or nil.
func (b *Blobs) Sender(id uint32) *Sender {
	if i := slices.IndexFunc(b.Sending, func(s *Sender) bool { return s.ID == id }); i >= 0 {
		return b.Sending[i]
	}
	return nil
}

// Receiver returns the incoming blob with an id, or nil.
func (b *Blobs) Receiver(id uint32) *Receiver {
	if i := slices.IndexFunc(b.Receiving, func(r *Receiver) bool { return r.ID == id }); i >= 0 {
		return b.Receiving[i]
	}
	return nil
}

// CancelAll ends every blob, and tells the other end.
func (b *Blobs) CancelAll(why wire.Error) {
	for _, s := range slices.Clone(b.Sending) {
		s.Cancel(why)
	}
	for _, r := range slices.Clone(b.Receiving) {
		r.Cancel(why)
	}
}

// FailAll ends every blob, for an end that need not be told.
func (b *Blobs) FailAll(why wire.Error) {
	for _, s := range slices.Clone(b.Sending) {
		s.End(&why)
	}
	for _, r := range slices.Clone(b.Receiving) {
		r.End(&why)
	}
}
