package client

import (
	"context"
	"slices"
)

// Event is something that the server told the bot: one of the types below.
// More will be added, so a switch should ignore those that it does not know.
type Event interface{ event() }

// RPC is a custom RPC.
type RPC struct {
	ID      uint8
	Payload []byte
	// Bits is the exact length of the payload.
	Bits int
}

// Message is a line from the server for the chat box.
type Message struct {
	// Colour is 0xRRGGBBAA.
	Colour uint32
	Text   string
}

// Chat is a line that a player said.
type Chat struct {
	Player int
	Text   string
}

// PlayerJoined tells of another player, also of one who was there first.
type PlayerJoined struct {
	Player int
	Name   string
}

// PlayerLeft tells that another player has gone.
type PlayerLeft struct {
	Player int
	// Reason is 0 for a timeout, 1 if he quit, and 2 for a kick.
	Reason int
}

// Spawned tells that the server let the bot spawn, and that it did.
type Spawned struct{}

func (RPC) event()          {}
func (Message) event()      {}
func (Chat) event()         {}
func (PlayerJoined) event() {}
func (PlayerLeft) event()   {}
func (Spawned) event()      {}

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
	packet, _ := e.(RPC)
	return len(packet.Payload)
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

// Poll is Next without the wait: it returns nil if no event is unread.
func (b *Bot) Poll() Event {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.inbox.events) == 0 {
		return nil
	}
	return b.inbox.take(0)
}
