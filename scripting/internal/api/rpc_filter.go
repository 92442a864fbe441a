package api

import (
	"bytes"
	"errors"
	"slices"

	"github.com/dop251/goja"

	"knight/rpc"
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
		return pattern(bytes.Clone(argPayload(a)))
	}
	parsed, err := rpc.ParseBytes(a.Value.String())
	a.Check(err)
	return parsed
}

// Filter selects packets by their payload. A window that is negative or
// reaches past the payload never matches.
//
//knight:options custom_rpc
type Filter struct {
	// Match is how `bytes` must lie in the window; `"prefix"` if left out.
	Match optional[rpc.Match]
	// Bytes is a byte array, or text in which `{0x05}` stands for one byte and
	// all else for its UTF-8.
	Bytes optional[pattern]
	// Offset is where the window starts; 0 if left out.
	Offset optional[distance]
	// Length is the size of the window; to the end if left out.
	Length optional[distance]
}

func (f Filter) compile() *rpc.Filter {
	compiled := &rpc.Filter{Match: f.Match.or(rpc.Prefix), Bytes: f.Bytes.value, Offset: int(f.Offset.value)}
	if f.Length.given {
		compiled.Length = new(int(f.Length.value))
	}
	return compiled
}

// ids is one id or several.
type ids []int

//knight:arg number | readonly number[]
func argIDs(a vm.Arg) ids {
	const plenty = 100_000
	items, isArray := a.Elements(plenty)
	if !isArray {
		return ids{argInt(a)}
	}
	list := make(ids, len(items))
	for i, item := range items {
		list[i] = argInt(item)
	}
	return list
}

// Criteria is what `CheckRPC` asks of a packet.
//
//knight:options custom_rpc
type Criteria struct {
	Filter
	// Nested is a filter, in place of the four fields above.
	Nested optional[Filter] `js:"filter"`
	// ID is the id that the packet must have, or a list of them.
	ID optional[ids] `js:"id"`
	// MinSize is the smallest payload in bytes.
	MinSize count `js:"min_size"`
	// MaxSize is the largest payload in bytes.
	MaxSize optional[count] `js:"max_size"`
}

// CheckRPC returns whether a packet meets the criteria. It registers and counts
// nothing. An id that cannot be a custom RPC gives `false`.
//
//	HandleCustomRPC(230, (rpc) => {
//		if (CheckRPC(rpc.id, rpc.payload, { match: "contains", bytes: "{0x05}" })) Log("has a 5");
//	});
//
//knight:func custom_rpc
//knight:ts id number
func CheckRPC(id vm.Arg, payload payload, criteria Criteria) (bool, error) {
	flat := criteria.Filter
	if criteria.Nested.given && (flat.Match.given || flat.Bytes.given || flat.Offset.given || flat.Length.given) {
		return false, errors.New("criteria has both a filter and a filter's fields; give one or the other")
	}
	if !goja.IsNumber(id.Value) {
		id.Expect("a number")
	}
	n, size := int(id.Value.ToInteger()), count(len(payload))
	return float64(n) == id.Value.ToFloat() && rpc.IsFree(n) &&
		slices.Contains(criteria.ID.or(ids{n}), n) &&
		size >= criteria.MinSize && size <= criteria.MaxSize.or(size) &&
		criteria.Nested.or(flat).compile().Matches(payload), nil
}
