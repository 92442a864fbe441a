package intercept

import (
	"time"

	"knight/internal/samp/fields"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/world/customrpc"
	"knight/internal/world/player"
)

// Tracer watches stock messages.
type Tracer interface {
	// Wants is asked about every message, so it must be quick.
	Wants(p *player.Player, from protocol.Sender, kind protocol.Kind) bool
	// Begin hears a message before any check or interceptor. The frame is valid only during
	// the call. It returns the function that hears the outcome, or nil.
	Begin(p *player.Player, from protocol.Sender, f protocol.Frame) func(*Trace)
}

// Trace is what happened to a message.
type Trace struct {
	Steps []Step
	// Changed is the message as interceptors left it, or nil if none changed it.
	Changed protocol.Message
	// Dropped is the reason, or "" if the message got through.
	Dropped string

	kind  protocol.Kind
	ended func(*Trace)
}

// Step is one interceptor's part in a [Trace].
type Step struct {
	Source  string
	Verdict Verdict
	Took    time.Duration
	// Error is what it threw.
	Error string
}

type tracing struct {
	tracer Tracer
	// arriving is the trace of the client's message that is being handled, or nil.
	arriving *Trace
	// ErrorTrace is for the interceptor that is about to run. It is nil if nobody traces its message.
	ErrorTrace *customrpc.ErrorTrace
}

// SetTracer starts tracing, or with nil stops it.
func (all *Interceptors) SetTracer(t Tracer) {
	all.tracer = t
	all.setHooks()
}

func (all *Interceptors) begin(p *player.Player, from protocol.Sender, f protocol.Frame) *Trace {
	if ended := all.tracer.Begin(p, from, f); ended != nil {
		return &Trace{kind: f.Kind, ended: ended}
	}
	return nil
}

func (t *Trace) end(dropped string) {
	if t != nil {
		t.Dropped = dropped
		t.ended(t)
	}
}

func (all *Interceptors) arrived(p *player.Player, f protocol.Frame) func(player.Rejection) {
	var trace *Trace
	if all.tracer.Wants(p, protocol.Client, f.Kind) {
		trace = all.begin(p, protocol.Client, f)
	}
	all.arriving = trace
	return func(why player.Rejection) {
		all.arriving = nil
		trace.end(string(why))
	}
}

// incomingTrace returns nil for a message that the server replays while it handles another.
func (all *Interceptors) incomingTrace(m protocol.Message) *Trace {
	if all.arriving != nil && all.arriving.kind == m.Kind() {
		return all.arriving
	}
	return nil
}

func (all *Interceptors) traceOutgoing(p *player.Player, m *link.Message) *Trace {
	if all.tracer == nil {
		return nil
	}
	kind := kindOf(m.Body)
	if link.ClassOf(kind) != link.Stock || !all.tracer.Wants(p, protocol.Server, kind) {
		return nil
	}
	frame, _ := all.codec.Parse(m.Body, m.Bits) // the server has made it
	return all.begin(p, protocol.Server, frame)
}

// traceSent traces a message that no interceptor runs for.
func (all *Interceptors) traceSent(p *player.Player, m *link.Message) {
	trace := all.traceOutgoing(p, m)
	if trace == nil {
		return
	}
	if c := all.outgoingChain(m); c != nil && !all.matches(m, p.Dialect) {
		for _, i := range c.list {
			trace.Steps = append(trace.Steps, Step{Source: i.Source, Verdict: NoMatch})
		}
	}
	trace.end("")
}

// call runs one interceptor.
func (all *Interceptors) call(i *Interceptor, s *subject, trace *Trace) Verdict {
	if trace == nil {
		all.ErrorTrace = nil
		return i.Run(s.player, s.message)
	}
	step, began := &Step{Source: i.Source}, all.timers.Now()
	all.ErrorTrace = &customrpc.ErrorTrace{Failed: func(text string) { step.Error = text }}
	step.Verdict = i.Run(s.player, s.message)
	step.Took = all.timers.Now().Sub(began)
	trace.Steps = append(trace.Steps, *step)
	if step.Verdict == Changed {
		trace.Changed = fields.Clone(s.message)
	}
	return step.Verdict
}
