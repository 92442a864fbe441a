// Package inspector records custom RPCs, custom packets, the mod channel's frames and stock
// messages, and what happened to them, while somebody watches. All of it but [Record.Event] belongs to the loop.
package inspector

import (
	"bytes"
	"fmt"
	"slices"

	"knight/internal/modchan"
	"knight/internal/modchan/schema"
	"knight/internal/modchan/typed"
	"knight/internal/parts"
	"knight/internal/samp/protocol"
	"knight/internal/samp/secret"
	"knight/internal/world"
	"knight/internal/world/customrpc"
	"knight/rpc"
)

const (
	// A watch keeps this much between two calls of Take, and only counts the rest.
	maxRecords = 512
	maxBytes   = 1 << 20
	// maxShown is where a payload's hex is cut.
	maxShown = 4096
	// maxError is how many characters of a handler's error are kept.
	maxError = 1024
	// Any is a filter's value for every player, or every id.
	Any = -1
)

// Inspector traces the routers of a world while it has watches.
type Inspector struct {
	world    *world.World
	messages *typed.Messages
	channel  *modchan.Channel
	watches  []*Watch
	// dialogs are by session. They are followed only while a watch wants stock messages.
	dialogs map[uint64]*secret.Dialogs
	codec   protocol.Codec
	serial  uint64
}

// New returns an inspector that traces nothing yet.
func New(p parts.Parts) *Inspector {
	return &Inspector{world: p.World, messages: p.Mods.Messages, channel: p.Mods.Channel}
}

// Filter says which packets a watch wants.
type Filter struct {
	Player, ID int
	// Direction is nil for both.
	Direction *rpc.Direction
	// Problems keeps only the packets that were dropped, or whose handler failed.
	Problems bool
	// LateErrors brings a packet a second time if its handler fails after an await.
	LateErrors bool
	// StockRPCs and Syncs add SA-MP's own messages.
	StockRPCs, Syncs bool
}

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
	for _, router := range []*customrpc.RPCs{in.world.RPC, in.world.Packets} {
		router.Trace(func(p rpc.Packet) func(rpc.Fate) { return in.begin(router, &p) })
	}
	in.channel.Tracer = in.beginFrame
	in.traceStock()
	return watch
}

// Watches returns the number of watches.
func (in *Inspector) Watches() int { return len(in.watches) }

// Leave ends a watch. Tracing stops when the last watch ends.
func (in *Inspector) Leave(watch *Watch) {
	in.watches = slices.DeleteFunc(in.watches, func(w *Watch) bool { return w == watch })
	in.traceStock()
	if len(in.watches) == 0 {
		in.channel.Tracer = nil
		in.world.RPC.Trace(nil)
		in.world.Packets.Trace(nil)
	}
}

// Take empties the queue. The skipped packets came after the records. When it is called
// between handlers, every record is complete, and any goroutine may read it.
func (w *Watch) Take() (records []*Record, skipped int) {
	records, skipped = w.records, w.skipped
	*w = Watch{filter: w.filter}
	return records, skipped
}

// subject is what a filter knows of a packet before it is routed.
type subject struct {
	player, id     int
	direction      rpc.Direction
	stockRPC, sync bool
}

func (f *Filter) wants(s subject) bool {
	if (s.stockRPC && !f.StockRPCs) || (s.sync && !f.Syncs) {
		return false
	}
	return (f.ID == Any || f.ID == s.id) && (f.Player == Any || f.Player == s.player) && (f.Direction == nil || *f.Direction == s.direction)
}

func (w *Watch) full() bool { return len(w.records) >= maxRecords || w.bytes >= maxBytes }

func (w *Watch) add(r *Record) {
	if w.full() {
		w.skipped++
	} else {
		w.records, w.bytes = append(w.records, r), w.bytes+len(r.payload)
	}
	if r != nil {
		r.queued = true
	}
}

// enqueue queues a record at once, so that a request comes before its reply. Only a watch for
// problems waits for the outcome. It returns nil if no watch needs the record.
func (in *Inspector) enqueue(about subject, record func() *Record) (r *Record) {
	for _, w := range in.watches {
		if !w.filter.wants(about) {
			continue
		}
		if r == nil && (w.filter.Problems || !w.full()) {
			r = record()
		}
		if !w.filter.Problems {
			w.add(r)
		}
	}
	return r
}

// enqueueProblem gives a packet that was dropped, or whose handler failed, to the watches for those.
func (in *Inspector) enqueueProblem(about subject, r *Record) {
	for _, w := range in.watches {
		if w.filter.Problems && w.filter.wants(about) {
			w.add(r)
		}
	}
}

func (in *Inspector) begin(router *customrpc.RPCs, p *rpc.Packet) func(rpc.Fate) {
	about := subject{player: Any, id: int(p.ID), direction: p.Direction}
	if p.Peer != nil {
		about.player = p.Peer.ID
	}
	r := in.enqueue(about, func() *Record { return in.record(router, p) })
	if r == nil {
		router.ErrorTrace = nil
		return nil
	}
	t := &trace{in: in, record: r, about: about}
	t.errorTrace.Failed, router.ErrorTrace = t.fail, &t.errorTrace
	return t.end
}

// Record is a packet as the loop noted it. The slow decoding is left to [Record.Event].
type Record struct {
	event   Event
	payload []byte
	layout  *schema.Message
	// decoded and changed point to the struct of a stock message or a frame, or are nil.
	decoded, changed any
	// queued is set once a watch has been offered the record.
	queued bool
}

func (in *Inspector) record(router *customrpc.RPCs, p *rpc.Packet) *Record {
	w := in.world
	in.serial++
	r := &Record{event: Event{
		Serial: in.serial, At: w.Env.Now(),
		Kind: "packet", ID: p.ID, Direction: p.Direction.String(), Size: len(p.Payload), Bits: p.Bits, Secure: p.Secure,
	}}
	player := router.Owner(p.Peer)
	if player != nil {
		r.event.Player = &Player{player.ID, player.Name}
	}
	if router == w.RPC {
		r.event.Kind, r.layout = "rpc", in.messages.Layout(p.ID, player)
	}
	kept := len(p.Payload)
	if r.layout == nil {
		kept = min(kept, maxShown)
	}
	r.payload = bytes.Clone(p.Payload[:kept])
	return r
}

// trace completes one record.
type trace struct {
	in            *Inspector
	record        *Record
	about         subject
	errorTrace    customrpc.ErrorTrace
	ended, failed bool
}

func (t *trace) end(fate rpc.Fate) {
	t.ended = true
	e := &t.record.event
	if fate.Ran {
		e.Seconds = new(t.in.world.Env.Now().Sub(e.At).Seconds())
	}
	e.Dropped, e.Limit = fate.Dropped, fate.Limit
	for _, pass := range fate.Passed {
		e.Passed = append(e.Passed, describe(pass.Handler, pass.Why))
	}
	if fate.Owner != nil {
		e.Handler = new(describe(fate.Owner, ""))
	}
	if e.Dropped != "" || t.failed {
		t.in.enqueueProblem(t.about, t.record)
	}
}

// fail notes the handler's first error.
func (t *trace) fail(text string) {
	if t.failed {
		return
	}
	t.failed = true
	text = fmt.Sprintf("%.*s", maxError, t.in.world.Secrets.Hide(text))
	if !t.ended {
		t.record.event.Error = text
		return
	}
	again := *t.record // a viewer may be reading the first
	again.event.Error = text
	for _, w := range t.in.watches {
		if w.filter.LateErrors && w.filter.wants(t.about) {
			w.add(&again)
		}
	}
}
