package customrpc

import (
	"bytes"
	"errors"
	"slices"

	"github.com/dop251/goja"

	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// argMatch reads how a filter compares its bytes with its window.
//
//knight:arg Match = "prefix" | "exact" | "contains"
func argMatch(a vm.Arg) rpc.Match {
	return rpc.Match(a.Choice(rpc.Prefix.String(), rpc.Exact.String(), rpc.Contains.String()))
}

type pattern []byte

//knight:arg Bytes | string
func argPattern(a vm.Arg) pattern {
	if !goja.IsString(a.Value) {
		return pattern(bytes.Clone(bind.ArgPayload(a)))
	}
	parsed, err := rpc.ParseBytes(a.Value.String())
	a.Check(err)
	return parsed
}

// Filter selects packets by a part of their payload, called the window. A window with
// a negative offset or length, or one that reaches past the payload, never matches.
//
//knight:options custom_rpc
type Filter struct {
	// Match is how `bytes` is compared with the window; `"prefix"` if left out.
	Match bind.Optional[rpc.Match]
	// Bytes is a byte array, or text. In text, `{0x05}` means one byte, and everything
	// else is UTF-8.
	Bytes bind.Optional[pattern]
	// Offset is where the window starts; 0 if left out.
	Offset bind.Optional[byteCount]
	// Length is the size of the window; to the end if left out.
	Length bind.Optional[byteCount]
}

func (f Filter) compile() *rpc.Filter {
	compiled := &rpc.Filter{Match: f.Match.Or(rpc.Prefix), Bytes: f.Bytes.Value, Offset: int(f.Offset.Value)}
	if f.Length.Given {
		compiled.Length = new(int(f.Length.Value))
	}
	return compiled
}

// Criteria are the conditions that `CheckRPC` tests.
//
//knight:options custom_rpc
type Criteria struct {
	Filter
	// Nested is a filter, as an alternative to the four fields above.
	Nested bind.Optional[Filter] `js:"filter"`
	// ID is the id that the packet must have, or a list of them.
	ID bind.Optional[bind.IDs] `js:"id"`
	// MinSize is the smallest payload in bytes.
	MinSize bind.Count `js:"min_size"`
	// MaxSize is the largest payload in bytes.
	MaxSize bind.Optional[bind.Count] `js:"max_size"`
}

// CheckRPC returns whether a packet meets the criteria. It does not register a handler
// or change any statistics. It returns `false` for an id that cannot be a custom RPC.
//
//	HandleCustomRPC(230, (rpc) => {
//		if (CheckRPC(rpc.id, rpc.payload, { match: "contains", bytes: "{0x05}" })) Log("has a 5");
//	});
//
//knight:func custom_rpc
//knight:ts id number
func CheckRPC(id vm.Arg, payload bind.Payload, criteria Criteria) (bool, error) {
	flat := criteria.Filter
	if criteria.Nested.Given && (flat.Match.Given || flat.Bytes.Given || flat.Offset.Given || flat.Length.Given) {
		return false, errors.New("criteria has both a filter and a filter's fields; give one or the other")
	}
	if !goja.IsNumber(id.Value) {
		id.Expect("a number")
	}
	n, size := int(id.Value.ToInteger()), bind.Count(len(payload))
	return float64(n) == id.Value.ToFloat() && rpc.IsFree(n) &&
		slices.Contains(criteria.ID.Or(bind.IDs{n}), n) &&
		size >= criteria.MinSize && size <= criteria.MaxSize.Or(size) &&
		criteria.Nested.Or(flat).compile().Matches(payload), nil
}
