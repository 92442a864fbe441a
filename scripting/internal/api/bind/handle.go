package bind

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/vm"
)

// Instance is what every class embeds: an object with no properties, unless
// the generator adds some.
type Instance struct{ Script *vm.Script }

// Get finds no property.
func (*Instance) Get(string) goja.Value { return nil }

// Has finds no property.
func (*Instance) Has(string) bool { return false }

// Keys lists no properties.
func (*Instance) Keys() []string { return nil }

// Delete deletes nothing.
func (*Instance) Delete(string) bool { return false }

// Set throws, because the object is read-only.
func (i *Instance) Set(key string, _ goja.Value) bool {
	i.Script.Throw("cannot set %s: this object of Knight's is read-only", key)
	return false
}

// Handle is the result of every function that registers a handler. Use it to remove or
// disable the handler. A reload removes all handlers.
//
//knight:class system
type Handle struct {
	Instance
	target vm.Handle
}

// NewHandle wraps a registration that a reload removes by other means.
func NewHandle(target vm.Handle) *Handle { return &Handle{target: target} }

// Register gives a registration to the script, so that a reload removes it.
func Register(s *vm.Script, target vm.Handle) *Handle { return &Handle{target: s.Register(target)} }

// Remove removes the handler, and returns whether it was still registered.
//
//knight:method
func (h *Handle) Remove() bool { return h.target.Remove() }

// Enabled is whether the handler runs. Set it to `false` to switch the handler off. A
// disabled handler keeps its place in the order.
//
//knight:get
func (h *Handle) Enabled() bool { return h.target.Enabled() }

// SetEnabled switches the handler on or off.
//
//knight:set name=enabled
func (h *Handle) SetEnabled(enabled bool) { h.target.SetEnabled(enabled) }
