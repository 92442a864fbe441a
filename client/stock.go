package client

import (
	"bytes"
	"time"

	"knight/internal/samp/fields"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
)

// Fields are those of a stock message, by the names that knightd inspect -json prints.
//
// A value to send is any Go number, a bool, a string, a slice or more Fields.
// A value that was received is a float64, bool, string, []any or Fields.
type Fields = map[string]any

// Stock is an RPC or a sync of SA-MP itself, from the server. See [Options.Stock].
type Stock struct {
	// Name is the one that knightd inspect prints, such as "RelayedOnFootSync".
	Name    string
	message protocol.Message
	size    int
}

func (Stock) event() {}

// Fields returns a copy of the message's fields.
func (s Stock) Fields() Fields {
	if s.message == nil {
		return nil
	}
	return fields.Get(s.message)
}

// cheats are the ways in which the bot differs from an honest client.
type cheats struct {
	lies    map[*protocol.Spec]*change
	ignored map[*protocol.Spec]bool
	// silent drops what the bot sends by itself, which is all that it sends while stepping is set.
	silent, stepping bool
}

// watchedStock returns the messages that [Options.Stock] names.
func watchedStock(names []string) (map[*protocol.Spec]bool, error) {
	watched := map[*protocol.Spec]bool{}
	for _, name := range names {
		if name == "*" {
			for spec := range protocol.SentBy(protocol.Server) {
				watched[spec] = true
			}
			continue
		}
		spec, err := fields.FindAny(protocol.Server, name)
		if err != nil {
			return nil, err
		}
		watched[spec] = true
	}
	return watched, nil
}

// SendStock sends one of a client's stock RPCs or syncs, reliably and in order. The name
// may also be the id, as text. A field may have any value that fits on the wire, also NaN.
//
// Fields that are left out are zero. In the sync of a player, they are what the bot
// would send now, with its lies. The bot's own state does not change.
func (b *Bot) SendStock(name string, values Fields) error {
	c, err := newChange(name, values, b.dialect)
	if err != nil {
		return err
	}
	return b.try(func() error {
		m := b.syncOf(c.spec.Kind)
		if m == nil {
			m = c.spec.New()
		}
		b.cheats.addLie(m)
		c.apply(m)
		b.transmit(b.encodeUncut(m, protocol.Ordered).ToServer())
		return nil
	})
}

// Lie puts these fields into every message of that name which the bot sends from now on,
// as [Bot.SendStock] takes them. It replaces the last lie of that name, and no fields end it.
func (b *Bot) Lie(name string, values Fields) error {
	lie, err := newChange(name, values, b.dialect)
	if err != nil {
		return err
	}
	return b.try(func() error {
		b.cheats.lies[lie.spec] = lie
		if len(values) == 0 {
			delete(b.cheats.lies, lie.spec)
		}
		b.habits.lastOnFoot = protocol.OnFootSync{}
		present := b.body.Spawned || b.body.Spectating
		if present && lie.spec.Kind == b.syncKind() && !b.options.Passive && !b.cheats.silent {
			b.sync(b.link.Now(), protocol.Ordered)
		}
		return nil
	})
}

// Ignore makes the bot disobey one of the server's stock messages, or obey it again. A bot
// that ignores "RelayedBulletSync" takes no damage. [Stock] events still report the message.
func (b *Bot) Ignore(name string, on bool) error {
	spec, err := fields.FindAny(protocol.Server, name)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cheats.ignored[spec] = on
	return nil
}

// SetSilent stops or resumes the stock messages that the bot sends by itself, such as sync and
// the steps of spawning. A silent bot still joins, and sends what its caller asks for.
func (b *Bot) SetSilent(on bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cheats.silent, b.body.nextSync = on, time.Time{}
	b.wake()
}

func (b *Bot) encodeUncut(m protocol.Message, how protocol.Delivery) link.Message {
	body, bits := b.codec.EncodeUncut(m, b.dialect)
	return link.Message{Body: bytes.Clone(body), Bits: bits, Delivery: how}
}

// encode prepares one of the bot's own messages, with the lie for its kind.
func (b *Bot) encode(m protocol.Message, how protocol.Delivery) link.Message {
	if b.cheats.addLie(m) {
		return b.encodeUncut(m, how)
	}
	return link.Encode(&b.codec, m, b.dialect, how)
}

// addLie changes m, and reports whether there is a lie for its kind.
func (c *cheats) addLie(m protocol.Message) bool {
	lie := c.lies[m.Spec()]
	if lie != nil {
		lie.apply(m)
	}
	return lie != nil
}
