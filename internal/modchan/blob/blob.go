// Package blob is the server's end of blobs: transfers too large for one RPC,
// which wait for all other traffic.
package blob

import (
	"bytes"

	"golang.org/x/time/rate"

	"knight/internal/config"
	"knight/internal/machine/owner"
	"knight/internal/modchan"
	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Blobs holds the blobs that are under way, and the gamemode's handlers.
type Blobs struct {
	*modchan.Handlers[func(*Offer)]

	channel  *modchan.Channel
	players  *player.Roster
	settings config.Mods
	pace     rate.Limit
	store    store
	peers    player.Table[peer]
}

type peer struct {
	mods map[*modchan.Mod]*exchange.Blobs
	pace *rate.Limiter
}

// Offer is a blob that a mod wants to send. Its handler sets the functions of
// Watcher, and now or later calls Accept or Cancel.
type Offer struct {
	*exchange.Receiver
	modchan.Incoming
	Watcher exchange.Watcher
	Meta    []byte
}

// New returns blobs with no handlers.
func New(channel *modchan.Channel, players *player.Roster, settings config.Mods, limits config.Limits) *Blobs {
	b := &Blobs{
		Handlers: modchan.NewHandlers[func(*Offer)](channel), channel: channel, players: players, settings: settings,
		pace: uploadPace(limits), peers: player.NewLastingTable[peer](players),
	}
	b.store.Limit = settings.BlobMemory
	modchan.Handle(channel, b.offered)
	modchan.HandlePaced(channel, func(in modchan.Incoming, f *wire.Data) modchan.Reason {
		r := b.of(in.Mod).Receiver(f.ID)
		if r != nil && r.Expects(f) {
			in.Player.Conn.Refund(len(f.Bytes))
		}
		return b.countIfLate(r != nil && r.Data(f))
	})
	modchan.Handle(channel, func(in modchan.Incoming, f *wire.Withdraw) modchan.Reason {
		r := b.of(in.Mod).Receiver(f.ID)
		if r != nil {
			r.End(new(f.Why))
		}
		return b.countIfLate(r != nil)
	})
	// If the budget dropped a credit, a blob that the server chose to send would stall.
	modchan.HandlePaced(channel, func(in modchan.Incoming, f *wire.Credit) modchan.Reason {
		s := b.of(in.Mod).Sender(f.ID)
		if s != nil {
			s.Credit(f)
		}
		return b.countIfLate(s != nil)
	})
	modchan.Handle(channel, func(in modchan.Incoming, f *wire.Decline) modchan.Reason {
		s := b.of(in.Mod).Sender(f.ID)
		if s != nil {
			s.End(new(f.Why))
		}
		return b.countIfLate(s != nil)
	})
	channel.Ended.Listen(b.ended)
	return b
}

// uploadPace is how fast the server asks for a player's blobs. Their data is refunded to the
// connection's budget, but not its headers, so the pace must grow and shrink with that budget.
// A datagram carries some 512 bytes of a blob, and counts as a message.
func uploadPace(limits config.Limits) rate.Limit {
	pace := rate.Inf
	if limits.BytesPerSecond > 0 {
		pace = rate.Limit(limits.BytesPerSecond) * 4
	}
	if limits.MessagesPerSecond > 0 {
		pace = min(pace, rate.Limit(limits.MessagesPerSecond)*512*2)
	}
	return pace
}

// countIfLate counts a frame for a blob that has ended. That is no fault, since
// some are always on their way when one end cancels.
func (b *Blobs) countIfLate(expected bool) modchan.Reason {
	if !expected {
		b.channel.Count(modchan.Late)
	}
	return modchan.Accepted
}

func (b *Blobs) of(m *modchan.Mod) *exchange.Blobs {
	p := b.peers.Of(m.Player)
	if p.mods == nil {
		*p = peer{map[*modchan.Mod]*exchange.Blobs{}, rate.NewLimiter(b.pace, exchange.Window)}
	}
	if p.mods[m] == nil {
		p.mods[m] = &exchange.Blobs{Link: b.channel.Link(m)}
	}
	return p.mods[m]
}

func (b *Blobs) underWay(p *player.Player) (sending, receiving int) {
	for _, blobs := range b.peers.Of(p).mods {
		sending, receiving = sending+len(blobs.Sending), receiving+len(blobs.Receiving)
	}
	return sending, receiving
}

func (b *Blobs) offered(in modchan.Incoming, f *wire.Offer) modchan.Reason {
	blobs := b.of(in.Mod)
	refuse := func(why wire.Error) modchan.Reason {
		b.channel.Send(in.Mod, &wire.Decline{ID: f.ID, Why: why}, protocol.Essential)
		return modchan.Reason(why.Code)
	}
	if duplicate := blobs.Receiver(f.ID); duplicate != nil {
		duplicate.Cancel(exchange.Invalid)
		return modchan.Accepted
	}
	if len(f.Meta) > wire.MaxMeta {
		return refuse(exchange.Invalid)
	}
	if _, receiving := b.underWay(in.Player); receiving >= b.settings.BlobsInFlight {
		return refuse(modchan.Busy.Failure())
	}
	h, why := b.Admit(in, f.Name, int64(f.Size))
	if why != modchan.Accepted {
		return refuse(why.Failure())
	}
	if int(f.Size) > b.store.Limit-b.store.Used {
		return refuse(exchange.NoMemory)
	}
	o := &Offer{Incoming: in, Meta: bytes.Clone(f.Meta)}
	owned := h.Owner.OnDrop(func() { o.Cancel(modchan.Reloaded) })
	o.Receiver = blobs.Offered(f.ID, int(f.Size), &b.store.Memory, b.peers.Of(in.Player).pace, exchange.Watcher{
		Progress: func(transferred int) { o.Watcher.Progress(transferred) },
		Done: func(data []byte, failure *wire.Error) {
			owned.Release()
			b.count(failure)
			o.Watcher.Done(data, failure)
		},
	})
	h.Run(o)
	return modchan.Accepted
}

// count counts only the server's own failures, so that a mod cannot add reasons of its own.
func (b *Blobs) count(failure *wire.Error) {
	if failure != nil && (*failure == exchange.Stalled || *failure == exchange.NoMemory || *failure == exchange.Invalid) {
		b.channel.Count(modchan.Reason(failure.Code))
	}
}

// Send offers a copy of data to a mod, or says why it cannot now. The blob is
// cancelled when o is dropped.
func (b *Blobs) Send(o *owner.Owner, m *modchan.Mod, name string, data, meta []byte, watcher exchange.Watcher) (*exchange.Sender, *wire.Error) {
	if sending, _ := b.underWay(m.Player); sending >= b.settings.BlobsInFlight {
		b.channel.Count(modchan.Busy)
		return nil, new(modchan.Busy.Failure())
	}
	kept := b.store.keep(data)
	if kept == nil {
		b.count(&exchange.NoMemory)
		return nil, &exchange.NoMemory
	}
	var sender *exchange.Sender
	owned := o.OnDrop(func() { sender.Cancel(modchan.Reloaded) })
	sender = b.of(m).Offer(name, kept.data, meta, exchange.Watcher{
		Progress: watcher.Progress,
		Done: func(_ []byte, failure *wire.Error) {
			owned.Release()
			b.store.release(kept)
			b.count(failure)
			watcher.Done(nil, failure)
		},
	})
	return sender, nil
}

// Memory is how many bytes blobs hold now.
func (b *Blobs) Memory() int { return b.store.Used }

func (b *Blobs) ended(m *modchan.Mod, ending modchan.Ending) {
	if why, tell := ending.Failure(m); tell {
		b.of(m).CancelAll(why)
	} else {
		b.of(m).FailAll(why)
	}
	delete(b.peers.Of(m.Player).mods, m)
}
