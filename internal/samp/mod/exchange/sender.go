package exchange

import (
	"slices"
	"time"

	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// drainWait is how soon a sender looks again at a transport that was full.
const drainWait = 20 * time.Millisecond

// Sender is an outgoing blob.
type Sender struct {
	transfer
	data                  []byte
	sent, received, limit int
}

// Offer starts to send data, which must not change until it is done.
func (b *Blobs) Offer(name string, data, meta []byte, watcher Watcher) *Sender {
	b.Link.IDs.blob++
	s := &Sender{transfer: transfer{ID: b.Link.IDs.blob, Size: len(data), blobs: b, watcher: watcher}, data: data}
	b.Sending = append(b.Sending, s)
	s.watch(s.stalled)
	b.Link.Send(&wire.Offer{ID: s.ID, Name: name, Size: uint32(s.Size), Meta: meta}, protocol.Essential)
	return s
}

func (s *Sender) stalled() { s.Cancel(Stalled) }

// Credit takes a credit frame from the receiver.
func (s *Sender) Credit(f *wire.Credit) {
	if f.Received > uint32(s.sent) {
		s.Cancel(Invalid)
		return
	}
	s.received = max(s.received, int(f.Received))
	s.limit = max(s.limit, int(min(f.Limit, uint32(s.Size))))
	if s.received == s.Size {
		s.End(nil)
		return
	}
	if s.moved(s.received) {
		s.watch(s.stalled)
	}
	s.feed()
	s.report(s.received)
}

// feed hands the transport as much as the credit allows, unless it still has a
// window's worth to send.
func (s *Sender) feed() {
	link := &s.blobs.Link
	for end := min(s.limit, s.received+Window); s.sent < end; {
		piece := s.data[s.sent:min(end, s.sent+wire.MaxPiece)]
		if link.Backlog() >= Window || !link.Send(&wire.Data{ID: s.ID, Offset: uint32(s.sent), Bytes: piece}, protocol.Bulk) {
			if !s.pause.Pending() {
				s.pause = link.Timers.After(drainWait, s.feed)
			}
			return
		}
		s.sent += len(piece)
	}
}

// Cancel ends the blob and tells the receiver. It reports whether it was under way.
func (s *Sender) Cancel(why wire.Error) bool {
	if s.ended {
		return false
	}
	s.blobs.Link.Send(&wire.Withdraw{ID: s.ID, Why: why}, protocol.Essential)
	s.End(&why)
	return true
}

// End ends the blob without telling the receiver.
func (s *Sender) End(failure *wire.Error) {
	if s.ended {
		return
	}
	s.stop()
	s.data = nil
	s.blobs.Sending = slices.DeleteFunc(s.blobs.Sending, func(other *Sender) bool { return other == s })
	if failure == nil {
		s.report(s.Size)
	}
	s.watcher.Done(nil, failure)
}
