package bind

import (
	"github.com/dop251/goja"

	"knight/rpc"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

// Payload is bytes from a script. It may share the script's memory, so copy it to keep it.
type Payload []byte

// ArgPayload reads a sequence of bytes.
//
//knight:arg Bytes = Uint8Array | ArrayBuffer | readonly number[]
func ArgPayload(a vm.Arg) Payload {
	if data, ok := clone.Bytes(a.Value); ok {
		return data
	}
	items, ok := a.Elements(rpc.MaxPayload)
	if !ok {
		a.Expect("a Uint8Array, an ArrayBuffer or an array of bytes")
	}
	data := make(Payload, len(items))
	for i, item := range items {
		data[i] = byte(item.Integer(0, 255))
	}
	return data
}

// IDs is one id or several.
type IDs []int

// ArgIDs reads one integer or an array of them.
//
//knight:arg number | readonly number[]
func ArgIDs(a vm.Arg) IDs {
	const maxIDs = 100_000
	items, isArray := a.Elements(maxIDs)
	if !isArray {
		return IDs{ArgInt(a)}
	}
	list := make(IDs, len(items))
	for i, item := range items {
		list[i] = ArgInt(item)
	}
	return list
}

// TextOrTexts reads one text, or an array of at most limit.
func TextOrTexts(a vm.Arg, limit int) []string {
	items, isArray := a.Elements(limit)
	if !isArray {
		return []string{a.Text()}
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.Text()
	}
	return texts
}

// ArrayOf turns a converter of one value into a converter of a slice.
func ArrayOf[T any](write func(*vm.Script, T) goja.Value) func(*vm.Script, []T) goja.Value {
	return func(s *vm.Script, list []T) goja.Value {
		items := make([]any, len(list))
		for i, item := range list {
			items[i] = write(s, item)
		}
		return s.Runtime.NewArray(items...)
	}
}
