package inspector

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"

	"knight/internal/samp/protocol"
)

// fieldsJSON writes a struct's fields in their order, as knightd inspect -json does.
func fieldsJSON(pointer any) string { return string(appendJSON(nil, reflect.ValueOf(pointer).Elem())) }

func appendJSON(dst []byte, v reflect.Value) []byte {
	separate := func(i int) {
		if i > 0 {
			dst = append(dst, ',')
		}
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[protocol.Colour]():
		return fmt.Appendf(dst, `"#%08X"`, v.Uint())
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return append(hex.AppendEncode(append(dst, '"'), v.Bytes()[:min(v.Len(), maxShown)]), '"')
	case kind == reflect.Slice || kind == reflect.Array:
		dst = append(dst, '[')
		for i := range v.Len() {
			separate(i)
			dst = appendJSON(dst, v.Index(i))
		}
		return append(dst, ']')
	case kind == reflect.Struct:
		dst = append(dst, '{')
		for i, f := range protocol.FieldsOf(v.Type()) {
			separate(i)
			dst = appendJSON(fmt.Appendf(dst, "%q:", f.Name), v.FieldByIndex(f.Index))
		}
		return append(dst, '}')
	}
	text, err := json.Marshal(v.Interface())
	if err != nil { // a number that is not finite
		return append(dst, "null"...)
	}
	return append(dst, text...)
}
