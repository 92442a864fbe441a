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
}

// NewPending returns a promise on behalf of the running code.
func (s *Script) NewPending() *Pending {
	promise, resolve, reject := s.Runtime.NewPromise()
	return &Pending{s.Runtime.ToValue(promise), s, s.origin, resolve, reject}
}

// Resolve fulfils the promise with what value makes, and runs what awaited it.
func (p *Pending) Resolve(value func() goja.Value) { p.settle(p.resolve, value) }

// Reject is Resolve for a failure.
func (p *Pending) Reject(reason func() goja.Value) { p.settle(p.reject, reason) }

func (p *Pending) settle(how func(any) error, value func() goja.Value) {
	p.script.Call(p.origin, p.script.Native(func() goja.Value {
		if err := how(value()); err != nil {
			panic(err)
		}
		return goja.Undefined()
	}))
}
