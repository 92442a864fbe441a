package testrunner

import (
	"reflect"

	"github.com/dop251/goja"
)

// ListStreams is for js/streams.js.
func (m *mod) ListStreams() goja.Value {
	return plain(m.bot.trial.script, reflect.ValueOf(m.Streams()))
}
