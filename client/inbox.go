package client

import (
	"context"
	"fmt"
	"slices"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
)

// A bot whose events nobody reads goes on playing, and forgets the oldest.
const (
	maxEvents     = 100_000
	maxEventBytes = 64 << 20
)

type inbox struct {
	events []Event
	bytes  int
	// changed is closed at the next change, if anyone waits for one.
	changed chan struct{}
}

func payloadSize(e Event) int {
	switch e := e.(type) {
	case RPC:
		return len(e.Payload)
	case Packet:
		return len(e.Payload)
	case Stock:
		return e.size
	case StreamBegan:
		return len(e.Stream.State)
	case StreamChanged:
		return len(e.Stream.State)
	case StreamData:
		return len(e.Stream.State)
	case StreamEnded:
		return len(e.Stream.State)
	case CallReceived:
		return len(e.Payload)
	case CallEnded:
		return len(e.Result)
	case BlobEnded:
		return min(len(e.Data), maxEventBytes/2) // so that the largest is kept too
	case Dialog:
		return len(e.Body)
	}
	return 0
}

func (b *Bot) emit(e Event) {
	in := &b.inbox
	in.events = append(in.events, e)
	in.bytes += payloadSize(e)
	for len(in.events) > maxEvents || in.bytes > maxEventBytes {
		in.take(0)
		b.warn("the bot's oldest event was dropped unread")
	}
	in.signal()
}

func (in *inbox) take(i int) Event {
	e := in.events[i]
	in.bytes -= payloadSize(e)
	copy(in.events[1:], in.events[:i])
	in.events[0], in.events = nil, in.events[1:]
	return e
}

func (in *inbox) signal() {
	if in.changed != nil {
		close(in.changed)
		in.changed = nil
	}
}

// wait asks done, under the lock, until it holds or the connection or ctx ends.
func (b *Bot) wait(ctx context.Context, done func() bool) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for !done() {
		if err := b.ended(); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if b.inbox.changed == nil {
			b.inbox.changed = make(chan struct{})
		}
		changed := b.inbox.changed
		b.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		b.mu.Lock()
	}
	return nil
}

func (b *Bot) next(ctx context.Context, wanted func(Event) bool) (e Event, err error) {
	err = b.wait(ctx, func() bool {
		if i := slices.IndexFunc(b.inbox.events, wanted); i >= 0 {
			e = b.inbox.take(i)
		}
		return e != nil
	})
	return e, err
}

// Next waits for the oldest unread event. Once the connection has ended and
// all are read, it returns the reason.
func (b *Bot) Next(ctx context.Context) (Event, error) {
	return b.next(ctx, func(Event) bool { return true })
}

// NextRPC is Next for custom RPCs with one id. Other events stay unread.
func (b *Bot) NextRPC(ctx context.Context, id uint8) (RPC, error) {
	e, err := b.next(ctx, func(e Event) bool {
		packet, ok := e.(RPC)
		return ok && packet.ID == id
	})
	packet, _ := e.(RPC)
	return packet, err
}

// NextStock is Next for the [Stock] events of one message, which [Options.Stock] must name.
// Other events stay unread.
func (b *Bot) NextStock(ctx context.Context, name string) (Fields, error) {
	spec, err := fields.FindAny(protocol.Server, name)
	if err != nil {
		return nil, err
	}
	if !b.watched[spec] {
		return nil, fmt.Errorf("the bot does not report %s: add it to Options.Stock", spec.Name)
	}
	e, err := b.next(ctx, func(e Event) bool {
		m, ok := e.(Stock)
		return ok && m.Name == spec.Name
	})
	m, _ := e.(Stock)
	return m.Fields(), err
}

// Poll is Next without the wait: it returns nil if no event is unread.
func (b *Bot) Poll() Event {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.inbox.events) == 0 {
		return nil
	}
	return b.inbox.take(0)
}
