package services

import (
	"github.com/dop251/goja"

	"knight/internal/service/storage"
	"knight/scripting/internal/api/bind"
)

// spooledResult answers a write that a stop has kept on disk, so that a save in
// several steps goes on. Code that needs the database's answer cannot, and counts as a lost save.
func (c *storageCall) spooledResult() (result goja.Value, fulfilled bool) {
	s := c.Script
	cutShort := func() goja.Value {
		s.Services.Storage.Lose(1)
		return c.failure(storage.ErrSpooled)
	}
	switch {
	case c.Name == "Store.set", !c.Awaited():
		return goja.Undefined(), true
	case c.Name == "Store.delete":
		return bind.ValueBool(s, true), true
	case c.Name == "DB.exec":
		o := s.Runtime.NewObject()
		unknown := s.Runtime.ToValue(func(goja.FunctionCall) goja.Value { panic(cutShort()) })
		_ = o.DefineAccessorProperty("changes", unknown, nil, goja.FLAG_TRUE, goja.FLAG_TRUE) // the object is new
		return o, true
	}
	return cutShort(), false
}
