// Package inspector records custom RPCs and custom packets with their fates,
// for as long as somebody watches. It belongs to the loop, but for [Record.Event].
package inspector

import (
	"bytes"
	"slices"

	"knight/internal/schema"
	"knight/internal/world"
	"knight/internal/world/custom"
	"knight/rpc"
)

const (
	// A watch holds this much between two Takes, and only counts the rest.
	maxRecords = 512
	maxBytes   = 1 << 20
	// maxShown is where a payload's hex is cut.
	maxShown = 4096
	// Any is a filter's value for every player, or every id.
	Any = -1
)

// Inspector traces the routers of a world while it has watches.
type Inspector struct {
	world   *world.World
	watches []*Watch
}

// New returns an inspector that traces nothing yet.
func New(w *world.World) *Inspector { return &Inspector{world: w} }

// Filter says which packets a watch wants.
type Filter struct{ Player, ID int }

// Watch is one viewer's queue.
type Watch struct {
	filter         Filter
	records        []*Record
	bytes, skipped int
}

// Watch begins to record.
func (in *Inspector) Watch(f Filter) *Watch {
	watch := &Watch{filter: f}
	in.watches = append(in.watches, watch)
	for _, router := range []*custom.RPCs{in.world.RPC, in.world.Packets} {
		router.Trace(func(p rpc.Packet) func(rpc.Fate) { return in.begin(router, &p) })
	}
	return watch
}

// Leave ends a watch, and with the last one the tracing.
func (in *Inspector) Leave(watch *Watch) {
	if in.watches = slices.DeleteFunc(in.watches, func(w *Watch) bool { return w == watch }); len(in.watches) == 0 {
		in.world.RPC.Trace(nil)
		in.world.Packets.Trace(nil)
	}
}

// Take empties the queue. The skipped packets came after the records. Between
// handlers, every record is complete, and any goroutine may have it.
func (w *Watch) Take() (records []*Record, skipped int) {
	records, skipped = w.records, w.skipped
	*w = Watch{filter: w.filter}
	return records, skipped
}

func (w *Watch) wants(p *rpc.Packet) bool {
	return (w.filter.ID == Any || w.filter.ID == int(p.ID)) &&
		(w.filter.Player == Any || p.Peer != nil && p.Peer.ID == w.filter.Player)
}

// begin queues a record at once, so that a request comes before its reply.
func (in *Inspector) begin(router *custom.RPCs, p *rpc.Packet) func(rpc.Fate) {
	var r *Record
	for _, w := range in.watches {
		switch {
		case !w.wants(p):
		case len(w.records) >= maxRecords || w.bytes >= maxBytes:
			w.skipped++
		default:
			if r == nil {
				r = in.record(router, p)
			}
			w.records, w.bytes = append(w.records, r), w.bytes+len(r.payload)
		}
	}
	if r == nil {
		return nil
	}
	return in.ending(r)
}

// Record is a packet as the loop noted it. What takes time is left to [Record.Event].
type Record struct {
	event   Event
	payload []byte
	layout  *schema.Message
}

func (in *Inspector) record(router *custom.RPCs, p *rpc.Packet) *Record {
	w := in.world
	r := &Record{event: Event{
		Kind: "packet", ID: p.ID, Direction: p.Direction.String(), Size: len(p.Payload), Bits: p.Bits, Secure: p.Secure,
	}}
	player := router.Owner(p.Peer)
	if player != nil {
		r.event.Player = &Player{player.ID, player.Name}
	}
	if router == w.RPC {
		r.event.Kind, r.layout = "rpc", w.Messages.Layout(p.ID, player)
	}
	kept := len(p.Payload)
	if r.layout == nil {
		kept = min(kept, maxShown)
	}
	r.payload = bytes.Clone(p.Payload[:kept])
	return r
}

func (in *Inspector) ending(r *Record) func(rpc.Fate) {
	e, env := &r.event, in.world.Env
	e.At = env.Now()
	return func(fate rpc.Fate) {
		if fate.Ran {
			e.Seconds = new(env.Now().Sub(e.At).Seconds())
		}
		e.Dropped, e.Limit = fate.Dropped, fate.Limit
		for _, pass := range fate.Passed {
			e.Passed = append(e.Passed, describe(pass.Handler, pass.Why))
		}
		if fate.Owner != nil {
			e.Handler = new(describe(fate.Owner, ""))
		}
	}
}
