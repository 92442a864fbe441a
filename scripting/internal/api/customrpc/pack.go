package customrpc

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"strconv"

	"github.com/dop251/goja"

	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// nthArg returns one argument of a list, with a name for errors. Making the name
// allocates, so for numbers it is called only after a check has failed.
func nthArg(s *vm.Script, fn string, values []goja.Value, i, skipped int) vm.Arg {
	return vm.Arg{Script: s, Value: values[i], Func: fn, Name: "argument " + strconv.Itoa(skipped+i+1)}
}

func packType(s *vm.Script, fn string, values []goja.Value, i, skipped int) rpc.Type {
	if !goja.IsString(values[i]) {
		nthArg(s, fn, values, i, skipped).Expect(`the name of a type, such as "u8"`)
	}
	t, err := rpc.ParseType(values[i].String())
	if err != nil {
		nthArg(s, fn, values, i, skipped).Check(err)
	}
	return t
}

// RPCPack builds a payload from pairs of a type and a value. An integer may be in the
// signed or the unsigned range of its size. It throws if a value does not fit its
// type.
//
//	RPCPack("u8", 7, "f32", 1.5, "s", "hi");
//
//knight:func payloads
//knight:ts generic <A extends readonly PackArgument[]>
//knight:ts pairs A extends PackArguments<A> ? A : PackArguments<A>
func RPCPack(s *vm.Script, pairs ...goja.Value) []byte {
	const fn = "RPCPack"
	var w rpc.Writer
	for i := 0; i < len(pairs); i += 2 {
		t := packType(s, fn, pairs, i, 0)
		if i+1 == len(pairs) {
			nthArg(s, fn, pairs, i, 0).Check(fmt.Errorf("the type %q has no value after it", t))
		}
		value := func() vm.Arg { return nthArg(s, fn, pairs, i+1, 0) }
		if err := pack(&w, t, pairs[i+1], value); err != nil {
			value().Check(err)
		}
	}
	return w.Bytes()
}

func pack(w *rpc.Writer, t rpc.Type, v goja.Value, arg func() vm.Arg) error {
	switch t {
	case rpc.TypeBytes:
		return w.Raw(bind.ArgPayload(arg()))
	case rpc.TypeBool, rpc.TypeBit:
		return w.Bool(t, arg().Bool())
	case rpc.TypeS, rpc.TypeS8, rpc.TypeS32, rpc.TypeZ:
		return w.Text(t, arg().Text())
	}
	if goja.IsBigInt(v) {
		return w.BigInt(t, v.Export().(*big.Int))
	}
	if !goja.IsNumber(v) {
		arg().Expect(fmt.Sprintf("a number for %q", t))
	}
	return w.Float(t, v.ToFloat())
}

// RPCUnpack reads a value for each type, as `RPCPack` writes them. It returns
// `null` if a read fails; bytes left over are ignored. `"bytes"` takes the rest.
//
//knight:func payloads
//knight:ts generic <const T extends readonly PackType[]>
//knight:ts types T
//knight:ts return { -readonly [I in keyof T]: PackValues[T[I]] } | null
func RPCUnpack(s *vm.Script, data bind.Payload, types ...goja.Value) (values []goja.Value, ok bool) {
	r := Reader{r: rpc.NewReader(data, 8*len(data))}
	for i := range types {
		values = append(values, r.unpack(s, packType(s, "RPCUnpack", types, i, 1)))
	}
	return values, r.Valid()
}

func (r *Reader) unpack(s *vm.Script, t rpc.Type) goja.Value {
	var all bind.Optional[byteCount]
	var v any
	switch t {
	case rpc.TypeU8:
		v = r.Uint8()
	case rpc.TypeI8:
		v = r.Int8()
	case rpc.TypeU16:
		v = r.Uint16()
	case rpc.TypeI16:
		v = r.Int16()
	case rpc.TypeU32:
		v = r.Uint32()
	case rpc.TypeI32:
		v = r.Int32()
	case rpc.TypeU64:
		v = r.Uint64()
	case rpc.TypeI64:
		v = r.Int64()
	case rpc.TypeF32:
		v = r.Float()
	case rpc.TypeF64:
		v = r.Double()
	case rpc.TypeBool:
		v = r.Bool()
	case rpc.TypeBit:
		v = r.Bit()
	case rpc.TypeS:
		v = r.String16(all)
	case rpc.TypeS8:
		v = r.String8(all)
	case rpc.TypeS32:
		v = r.String32(all)
	case rpc.TypeZ:
		v = r.CString(all)
	case rpc.TypeBytes:
		return bind.ValueBytes(s, r.Bytes(all))
	}
	return s.Runtime.ToValue(v)
}

// RPCHex returns bytes as lower-case hex with no spaces.
//
//knight:func payloads
func RPCHex(data bind.Payload) string { return hex.EncodeToString(data) }
