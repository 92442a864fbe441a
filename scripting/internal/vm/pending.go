package vm

import "github.com/dop251/goja"

// Pending is a promise that Go code settles later. Once the version has ended,
// settling it does nothing.
type Pending struct {
	// Promise is for the script.
	Promise         goja.Value
	script          *Script
	origin          Origin
	resolve, reject func(any) error
	isIO            bool
}

// NewPending returns a promise on behalf of the running code.
func (s *Script) NewPending() *Pending {
	promise, resolve, reject := s.Runtime.NewPromise()
	return &Pending{Promise: s.Runtime.ToValue(promise), script: s, origin: s.origin, resolve: resolve, reject: reject}
}

// Resolve fulfils the promise with what value makes, and runs what awaited it.
func (p *Pending) Resolve(value func() goja.Value) { p.settle(p.resolve, value) }

// Reject is Resolve for a failure.
func (p *Pending) Reject(reason func() goja.Value) { p.settle(p.reject, reason) }

// Settle is Resolve or Reject, for an outcome that shows only as the value is made.
func (p *Pending) Settle(outcome func() (value goja.Value, fulfilled bool)) {
	how := p.reject
	p.settle(func(value any) error { return how(value) }, func() goja.Value {
		value, fulfilled := outcome()
		if fulfilled {
			how = p.resolve
		}
		return value
	})
}

func (p *Pending) settle(how func(any) error, value func() goja.Value) {
	p.script.Call(p.origin, p.script.Native(func() goja.Value {
		if err := how(value()); err != nil {
			panic(err)
		}
		return goja.Undefined()
	}))
	if p.isIO {
		p.isIO = false
		p.script.releaseIO(p.origin.chain)
		p.script.ioSettled()
	}
}
