// Package inspector records custom RPCs and custom packets, and what happened to them, while
// somebody watches. All of it but [Record.Event] belongs to the loop.
package inspector

import (
	"bytes"
	"fmt"
	"slices"

	"knight/internal/modchan/schema"
	"knight/internal/modchan/typed"
	"knight/internal/parts"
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
	watches  []*Watch
	serial   uint64
}

// New returns an inspector that traces nothing yet.
func New(p parts.Parts) *Inspector { return &Inspector{world: p.World, messages: p.Mods.Messages} }

// Filter says which packets a watch wants.
type Filter struct {
	Player, ID int
	// Direction is nil for both.
	Direction *rpc.Direction
	// Problems keeps only the packets that were dropped, or whose handler failed.
	Problems bool
	// LateErrors brings a packet a second time if its handler fails after an await.
	LateErrors bool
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
	return watch
}

// Watches returns the number of watches.
func (in *Inspector) Watches() int { return len(in.watches) }

// Leave ends a watch. Tracing stops when the last watch ends.
func (in *Inspector) Leave(watch *Watch) {
	in.watches = slices.DeleteFunc(in.watches, func(w *Watch) bool { return w == watch })
	if len(in.watches) == 0 {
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
	player, id int
	direction  rpc.Direction
}

func (f *Filter) wants(s subject) bool {
	return (f.ID == Any || f.ID == s.id) && (f.Player == Any || f.Player == s.player) && (f.Direction == nil || *f.Direction == s.direction)
}

func (w *Watch) full() bool { return len(w.records) >= maxRecords || w.bytes >= maxBytes }

func (w *Watch) add(r *Record) {
	if w.full() {
		w.skipped++
	} else {
		w.records, w.bytes = append(w.records, r), w.bytes+len(r.payload)
	}
}

// begin queues a record at once, so that a request comes before its reply. Only a watch for
// problems waits for the outcome.
func (in *Inspector) begin(router *customrpc.RPCs, p *rpc.Packet) func(rpc.Fate) {
	about := subject{Any, int(p.ID), p.Direction}
	if p.Peer != nil {
		about.player = p.Peer.ID
	}
	var r *Record
	for _, w := range in.watches {
		if !w.filter.wants(about) {
			continue
		}
		if r == nil && (w.filter.Problems || !w.full()) {
			r = in.record(router, p)
		}
		if !w.filter.Problems {
			w.add(r)
		}
	}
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
	for _, w := range t.in.watches {
		if w.filter.Problems && (e.Dropped != "" || t.failed) && w.filter.wants(t.about) {
			w.add(t.record)
		}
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
