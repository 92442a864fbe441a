package inspector

import (
	"bytes"
	"fmt"
	"slices"

	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/secret"
	"knight/internal/world/intercept"
	"knight/internal/world/player"
	"knight/rpc"
)

var directions = [...]rpc.Direction{protocol.Client: rpc.Incoming, protocol.Server: rpc.Outgoing}

// newRecord begins the record of a stock message or of a frame.
func (in *Inspector) newRecord(p *player.Player, from protocol.Sender, f protocol.Frame) *Record {
	in.serial++
	r := &Record{payload: bytes.Clone(f.Payload), event: Event{
		Serial: in.serial, At: in.world.Env.Now(), Kind: "packet", ID: f.Kind.ID, Direction: directions[from].String(),
		Player: &Player{p.ID, p.Name}, Size: len(f.Payload), Bits: f.Bits,
	}}
	if f.Kind.RPC {
		r.event.Kind = "rpc"
	}
	return r
}

// beginFrame traces a frame of the mod channel.
func (in *Inspector) beginFrame(p *player.Player, from protocol.Sender, payload []byte, sealed bool) func(modchan.Reason) {
	about := subject{player: p.ID, id: wire.RPC, direction: directions[from]}
	record := func() *Record {
		r := in.newRecord(p, from, protocol.Frame{Kind: protocol.RPC(wire.RPC), Payload: payload, Bits: 8 * len(payload)})
		r.event.Secure = sealed
		return r
	}
	// What a sealed frame holds is listed by itself, so the frame is listed only if it is dropped.
	wrapper := len(payload) > 0 && wire.Op(payload[0]) == wire.OpSealed
	var r *Record
	if !wrapper {
		r = in.enqueue(about, record)
	}
	return func(why modchan.Reason) {
		if wrapper && why != modchan.Accepted {
			r = in.enqueue(about, record)
		}
		if r == nil {
			return
		}
		r.event.Dropped = string(why)
		if why != modchan.Accepted {
			in.enqueueProblem(about, r)
		}
		if r.queued {
			r.decodeFrame()
		}
	}
}

func (r *Record) decodeFrame() {
	f := wire.FrameFor(r.payload)
	r.event.Message = wire.NameOf(f)
	if f != nil && wire.Decode(r.payload, f) == nil {
		r.decoded = f
	}
	if call, ok := f.(*wire.Call); ok && secret.Named(call.Name) {
		r.hidePayload()
		r.decoded = &struct {
			ID            uint32
			Name, Payload string
		}{call.ID, call.Name, secret.Hidden}
	}
}

// traceStock traces stock messages for as long as a watch wants them.
func (in *Inspector) traceStock() {
	switch wanted := slices.ContainsFunc(in.watches, func(w *Watch) bool { return w.filter.StockRPCs || w.filter.Syncs }); {
	case wanted && in.dialogs == nil:
		in.dialogs = map[uint64]*secret.Dialogs{}
		in.world.Interceptors.SetTracer(stockTracer{in})
	case !wanted && in.dialogs != nil:
		in.dialogs = nil
		in.world.Interceptors.SetTracer(nil)
	}
}

// stockTracer is an [intercept.Tracer].
type stockTracer struct{ *Inspector }

var showDialog = (*protocol.ShowDialog)(nil).Kind()

func stockSubject(p *player.Player, from protocol.Sender, kind protocol.Kind) subject {
	return subject{player: p.ID, id: int(kind.ID), direction: directions[from], stockRPC: kind.RPC, sync: !kind.RPC}
}

func (in stockTracer) Wants(p *player.Player, from protocol.Sender, kind protocol.Kind) bool {
	about := stockSubject(p, from, kind)
	return kind == showDialog || slices.ContainsFunc(in.watches, func(w *Watch) bool { return w.filter.wants(about) })
}

func (in stockTracer) Begin(p *player.Player, from protocol.Sender, f protocol.Frame) func(*intercept.Trace) {
	if from == protocol.Server && f.Kind == showDialog {
		in.followDialog(p, f)
	}
	about := stockSubject(p, from, f.Kind)
	r := in.enqueue(about, func() *Record { return in.newRecord(p, from, f) })
	if r == nil {
		return nil
	}
	dialogs := *in.dialogsOf(p) // the handler may show the next one
	return func(t *intercept.Trace) {
		r.event.Stock, r.event.Dropped = true, t.Dropped
		if t.Dropped != "" || slices.ContainsFunc(t.Steps, func(s intercept.Step) bool { return s.Error != "" }) {
			in.enqueueProblem(about, r)
		}
		if r.queued {
			in.decodeStock(r, p, protocol.Lookup(from, f.Kind), &dialogs, t)
		}
	}
}

func (in *Inspector) dialogsOf(p *player.Player) *secret.Dialogs {
	if d := in.dialogs[p.Session]; d != nil {
		return d
	}
	// Forgetting is safe, since an unknown dialog counts as a password box.
	if len(in.dialogs) >= 2*protocol.MaxPlayers {
		clear(in.dialogs)
	}
	in.dialogs[p.Session] = new(secret.Dialogs)
	return in.dialogs[p.Session]
}

func (in *Inspector) followDialog(p *player.Player, f protocol.Frame) {
	var m protocol.ShowDialog
	if in.codec.Decode(&m, f, p.Dialect) == nil {
		in.dialogsOf(p).Shown(&m)
	}
}

// decodeStock completes a record. It runs on the loop, while the log still knows the typed passwords.
func (in *Inspector) decodeStock(r *Record, p *player.Player, spec *protocol.Spec, dialogs *secret.Dialogs, t *intercept.Trace) {
	if spec != nil {
		m := spec.New()
		err := in.codec.Decode(m, protocol.Frame{Kind: spec.Kind, Payload: r.payload, Bits: r.event.Bits}, p.Dialect)
		r.event.Message = spec.Name
		if err == nil {
			r.decoded = m
		}
		hidden := in.hidePasswords(m, dialogs)
		if hidden || (err != nil && typedText(m) != nil) {
			r.hidePayload()
		}
	}
	if t.Changed != nil {
		in.hidePasswords(t.Changed, dialogs)
		if text := typedText(t.Changed); text != nil && r.event.Hidden {
			*text = secret.Hidden
		}
		r.changed = t.Changed
	}
	for _, step := range t.Steps {
		failure := fmt.Sprintf("%.*s", maxError, in.world.Secrets.Hide(step.Error))
		if failure != "" && r.event.Hidden {
			failure = "the error is not shown here, because it may hold the password"
		}
		if failure != "" {
			r.event.Error = failure
		}
		r.event.Interceptors = append(r.event.Interceptors, Interceptor{step.Source, string(step.Verdict), step.Took.Seconds(), failure})
	}
}
