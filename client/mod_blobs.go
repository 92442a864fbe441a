package client

import (
	"bytes"
	"context"
	"errors"
	"math"

	"golang.org/x/time/rate"

	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// ErrNoBlob is the answer for a blob that has ended, or never was.
var ErrNoBlob = errors.New("no blob with that id is under way")

// BlobOffered is a blob that the gamemode wants to send, for [Mod.AcceptBlob]
// or [Mod.DeclineBlob].
type BlobOffered struct {
	Mod  *Mod
	ID   uint32
	Name string
	Size int
	Meta []byte
}

// BlobProgress tells how much of a blob its receiver has.
type BlobProgress struct {
	Mod *Mod
	// Incoming blobs and outgoing ones have ids of their own.
	Incoming          bool
	ID                uint32
	Transferred, Size int
}

// BlobEnded is the end of a blob, in either direction.
type BlobEnded struct {
	Mod      *Mod
	Incoming bool
	ID       uint32
	// Data is that of an incoming blob.
	Data []byte
	// Failure is nil if all of it arrived.
	Failure *ModError
}

func (BlobOffered) event()  {}
func (BlobProgress) event() {}
func (BlobEnded) event()    {}

func (m *Mod) watcher(incoming bool, id *uint32, size int) exchange.Watcher {
	return exchange.Watcher{
		Progress: func(transferred int) {
			m.bot.emit(BlobProgress{Mod: m, Incoming: incoming, ID: *id, Transferred: transferred, Size: size})
		},
		Done: func(data []byte, failure *wire.Error) {
			m.bot.emit(BlobEnded{Mod: m, Incoming: incoming, ID: *id, Data: data, Failure: modError(failure)})
		},
	}
}

// StartBlob offers a copy of data to the gamemode without waiting. A [BlobEnded]
// with the id follows.
func (m *Mod) StartBlob(name string, data, meta []byte) (id uint32, err error) {
	if err := wire.CheckBlob(name, data, meta); err != nil {
		return 0, err
	}
	data = bytes.Clone(data)
	err = m.trySend(func() error {
		id = m.blobs.Offer(name, data, meta, m.watcher(false, &id, len(data))).ID
		return nil
	})
	return id, err
}

// SendBlob waits until the gamemode has all of data, and cancels the blob if
// ctx ends first. A failure is a [*ModError]. Nothing else may read the bot's
// events meanwhile.
func (m *Mod) SendBlob(ctx context.Context, name string, data, meta []byte) error {
	id, err := m.StartBlob(name, data, meta)
	if err != nil {
		return err
	}
	e, err := m.bot.next(ctx, func(e Event) bool {
		end, ok := e.(BlobEnded)
		return ok && end.Mod == m && !end.Incoming && end.ID == id
	})
	if err != nil {
		_ = m.CancelBlob(id) // it has ended anyway if the connection has
		return err
	}
	if failure := e.(BlobEnded).Failure; failure != nil {
		return failure
	}
	return nil
}

// CancelBlob ends an outgoing blob.
func (m *Mod) CancelBlob(id uint32) error {
	return m.try(func() error {
		s := m.blobs.Sender(id)
		if s == nil {
			return ErrNoBlob
		}
		s.Cancel(exchange.Cancelled)
		return nil
	})
}

// AcceptBlob asks for the data of a [BlobOffered].
func (m *Mod) AcceptBlob(id uint32) error { return m.withReceiver(id, (*exchange.Receiver).Accept) }

// DeclineBlob refuses a [BlobOffered], or ends it after it was accepted.
func (m *Mod) DeclineBlob(id uint32, why ModError) error {
	return m.withReceiver(id, func(r *exchange.Receiver) { r.Cancel(wire.Error(why)) })
}

func (m *Mod) withReceiver(id uint32, do func(*exchange.Receiver)) error {
	return m.try(func() error {
		r := m.blobs.Receiver(id)
		if r == nil {
			return ErrNoBlob
		}
		do(r)
		return nil
	})
}

func (m *Mod) offered(f *wire.Offer) {
	const maxOffers = 256
	if len(m.blobs.Receiving) >= maxOffers || f.Size > math.MaxInt32 {
		m.send(&wire.Decline{ID: f.ID, Why: exchange.NoMemory}, protocol.Ordered)
		return
	}
	// The caller sees a blob's size before accepting it, so memory needs no lower limit.
	size := int(f.Size)
	m.blobs.Offered(f.ID, size, &exchange.Memory{Limit: size}, rate.NewLimiter(rate.Inf, 0), m.watcher(true, &f.ID, size))
	m.bot.emit(BlobOffered{Mod: m, ID: f.ID, Name: f.Name, Size: size, Meta: bytes.Clone(f.Meta)})
}

func init() {
	onModFrame((*Mod).offered)
	onModFrame(func(m *Mod, f *wire.Data) {
		if r := m.blobs.Receiver(f.ID); r != nil {
			r.Data(f)
		}
	})
	onModFrame(func(m *Mod, f *wire.Withdraw) {
		if r := m.blobs.Receiver(f.ID); r != nil {
			r.End(&f.Why)
		}
	})
	onModFrame(func(m *Mod, f *wire.Credit) {
		if s := m.blobs.Sender(f.ID); s != nil {
			s.Credit(f)
		}
	})
	onModFrame(func(m *Mod, f *wire.Decline) {
		if s := m.blobs.Sender(f.ID); s != nil {
			s.End(&f.Why)
		}
	})
}
