package api

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/vm"
)

// instance is what every class embeds: an object with no properties, unless
// the generator adds some.
type instance struct{ script *vm.Script }

func (*instance) Get(string) goja.Value { return nil }
func (*instance) Has(string) bool       { return false }
func (*instance) Keys() []string        { return nil }
func (*instance) Delete(string) bool    { return false }

func (i *instance) Set(key string, _ goja.Value) bool {
	i.script.Throw("cannot set %s: this object of Knight's is read-only", key)
	return false
}

// Handle is what every registration returns. A reload removes them all.
//
//knight:class system
type Handle struct {
	instance
	target vm.Handle
}

func own(s *vm.Script, target vm.Handle) *Handle { return &Handle{target: s.Register(target)} }

// Remove ends the registration, and returns whether it still stood.
//
//knight:method
func (h *Handle) Remove() bool { return h.target.Remove() }

// Enabled is true unless the script switches the handler off. It keeps its
// place in the order meanwhile.
//
//knight:get
func (h *Handle) Enabled() bool { return h.target.Enabled() }

// SetEnabled switches the handler on or off.
//
//knight:set name=enabled
func (h *Handle) SetEnabled(enabled bool) { h.target.SetEnabled(enabled) }
