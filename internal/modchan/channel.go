// Package modchan is the server's end of the mod channel: Knight's own traffic
// with client mods, on RPC 254. It knows who runs which mods, and carries
// frames. The packages below it give the frames their meaning.
package modchan

import (
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine/event"
	"knight/internal/machine/timer"
	"knight/internal/samp/link"
	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/order"
	"knight/internal/world/player"
	"knight/rpc"
)

// Channel is the traffic with the mods of all players.
type Channel struct {
	// Judge, if set, sees a new mod before its welcome, and returns the
	// definitions on which it and the gamemode disagree.
	Judge func(*Mod) []wire.Mismatch
	// Started is raised when a mod has been welcomed, and again when its player
	// is back from a restart.
	Started event.List[func(*Mod)]
	// Ended is raised when a started mod is out of reach. It follows the gamemode's
	// OnPlayerDisconnect.
	Ended event.List[func(*Mod, Ending)]
	// Ready and Gone are for the gamemode. Ready follows Started, and Gone follows Ended if the
	// mod was unloaded.
	Ready, Gone event.List[func(*player.Player, *Mod)]
	// Sealer is the secure channel, if there is one.
	Sealer Sealer
	// Tracer, if set, hears each frame before it is handled or sealed. The payload is valid only
	// during the call. The result, if not nil, hears the outcome.
	Tracer func(p *player.Player, from protocol.Sender, payload []byte, sealed bool) func(Reason)

	players  *player.Roster
	timers   *timer.Queue
	settings config.Mods
	log      *slog.Logger
	limiter  *logging.Limiter

	peers  player.Table[peer]
	hellos *player.Budget
	routes [256]route
	stats  Stats

	coder       wire.Coder
	frame, body []byte // scratch for sending
}

// peer is what belongs to a player's connection.
type peer struct {
	mods []*Mod // by slot; nil where free
	// unproven is the newest plain hello under the name of the secure mod.
	unproven *Mod
	budget   *rate.Limiter
	ids      exchange.IDs
}

type route struct {
	handle func(Incoming, []byte) Reason
	paced  bool
}

// Incoming is what is known of a frame beside its fields.
type Incoming struct {
	Player *player.Player
	// Mod is nil only for a hello, and for the secure channel's frames after its mod's goodbye.
	Mod *Mod
	// At is when the frame arrived. Rate limits use this time.
	At time.Time
	// Sealed is whether it came encrypted, and Secure whether its session was in force too.
	Sealed, Secure bool

	frame []byte // valid only while it is handled
}

// New returns a channel that answers hellos.
func New(players *player.Roster, timers *timer.Queue, settings config.Mods, log *slog.Logger) *Channel {
	c := &Channel{
		players: players, timers: timers, settings: settings, log: log, limiter: logging.NewLimiter(1, 10),
		peers:  player.NewLastingTable[peer](players),
		hellos: player.NewBudget(players, max(2, settings.PerPlayer/2)),
		stats:  Stats{Dropped: map[Reason]uint64{}},
	}
	players.Route(link.ModChannel, c.receive)
	Handle(c, c.hello)
	Handle(c, c.goodbye)
	players.Entered.ListenAt(order.RestartMods, c.entered)
	players.Left.ListenAt(order.EndMods, c.left)
	return c
}

type frame[F any] interface {
	*F
	wire.Frame
}

// Handle makes fn the one handler of a kind of frame. The frame is reused, and
// its bytes are the transport's, so fn copies what it keeps.
func Handle[F any, P frame[F]](c *Channel, fn func(Incoming, P) Reason) {
	f := P(new(F))
	r := &c.routes[f.Op()]
	if r.handle != nil {
		panic("two handlers for one op of the mod channel")
	}
	r.handle = func(in Incoming, payload []byte) Reason {
		if c.coder.Decode(payload, f) != nil {
			return Malformed
		}
		return fn(in, f)
	}
}

// HandlePaced is Handle for frames that the server asks for at its own pace. They do not count
// against the byte budget.
func HandlePaced[F any, P frame[F]](c *Channel, fn func(Incoming, P) Reason) {
	Handle(c, fn)
	c.routes[P(new(F)).Op()].paced = true
}

// receive takes an RPC 254.
func (c *Channel) receive(in player.Incoming) {
	c.stats.Received++
	c.stats.BytesReceived += uint64(len(in.Payload))
	c.Dispatch(Incoming{Player: in.Player, At: in.At}, in.Payload)
}

// Dispatch checks a frame and passes it to its handler. Every incoming frame comes through
// here.
func (c *Channel) Dispatch(in Incoming, payload []byte) {
	ended := c.trace(in.Player, protocol.Client, payload, in.Sealed)
	why := c.dispatch(in, payload)
	if ended != nil {
		ended(why)
	}
}

func (c *Channel) trace(p *player.Player, from protocol.Sender, payload []byte, sealed bool) func(Reason) {
	if c.Tracer == nil {
		return nil
	}
	return c.Tracer(p, from, payload, sealed)
}

func (c *Channel) dispatch(in Incoming, payload []byte) Reason {
	if len(payload) < wire.HeaderSize {
		c.Drop(in.Player, 0, Malformed)
		return Malformed
	}
	op := wire.Op(payload[0])
	in.Mod, in.frame = c.inSlot(in.Player, payload[1]), payload
	var why Reason
	switch r := c.routes[op]; {
	case r.handle == nil:
		why = UnknownOp
	case in.Mod == nil && !c.needsNoMod(in.Player, op):
		why = NoHello
	case !in.Sealed && c.sealed(in.Mod, op):
		why = NotSecure
	case !r.paced && !c.takeBudget(in, len(payload)):
		why = OverBudget
	default:
		why = r.handle(in, payload)
	}
	if why != Accepted {
		c.Drop(in.Player, op, why)
	}
	return why
}

// needsNoMod reports whether a frame counts even when its slot is empty.
func (c *Channel) needsNoMod(p *player.Player, op wire.Op) bool {
	switch op {
	case wire.OpHello, wire.OpSealed, wire.OpSecurePlain:
		return true
	case wire.OpSecureOpen, wire.OpSecureProof:
		return c.Unproven(p) != nil
	}
	return false
}

func (c *Channel) takeBudget(in Incoming, size int) bool {
	const burstSeconds = 6
	perSecond, peer := c.settings.BytesPerSecond, c.peers.Of(in.Player)
	if perSecond == 0 {
		return true
	}
	if peer.budget == nil {
		peer.budget = rate.NewLimiter(rate.Limit(perSecond), max(burstSeconds*perSecond, rpc.MaxPayload))
	}
	return peer.budget.AllowN(in.At, size)
}

// Send queues a frame for a mod, and reports whether there was room. A mod that
// has ended gets nothing.
func (c *Channel) Send(m *Mod, f wire.Frame, how protocol.Delivery) bool {
	return m.live && c.Answer(m, f, how)
}

// Answer is Send for a handshake, whose mod may not have started yet.
func (c *Channel) Answer(m *Mod, f wire.Frame, how protocol.Delivery) bool {
	return c.send(m.Player, m.Slot, f, how, c.sealed(m, f.Op()))
}

// send encodes, seals and sends a frame. Every outgoing frame goes through here.
func (c *Channel) send(p *player.Player, slot uint8, f wire.Frame, how protocol.Delivery, sealed bool) bool {
	c.frame = c.coder.Append(c.frame[:0], slot, f)
	ended := c.trace(p, protocol.Server, c.frame, sealed)
	why := c.transmit(p, how, sealed)
	if ended != nil {
		ended(why)
	}
	if why != Accepted {
		c.Drop(p, f.Op(), why)
	}
	return why == Accepted
}

// transmit seals and sends c.frame.
func (c *Channel) transmit(p *player.Player, how protocol.Delivery, sealed bool) Reason {
	if len(c.frame) > rpc.MaxPayload {
		return MaxSize
	}
	payload := c.frame
	if sealed {
		payload = c.Sealer.Seal(p, payload, how)
	}
	var buffer []byte
	if !how.Reliable() { // the transport copies it at once
		buffer = c.body
	}
	out := link.Wrap(buffer, protocol.RPC(wire.RPC), payload, how)
	if !how.Reliable() {
		c.body = out.Body
	}
	if !p.Transmit(&out) {
		return QueueFull
	}
	c.stats.Sent++
	c.stats.BytesSent += uint64(len(payload))
	return Accepted
}
