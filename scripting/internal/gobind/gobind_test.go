package gobind_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"knight/addon"
	"knight/internal/dev/harness"
	"knight/internal/server"
)

type point struct{ X, Y float32 }

type tree struct {
	ID       int
	Children []tree `json:"kids,omitempty"`
	Next     *tree
	Secret   chan int `json:"-"`
}

type place struct {
	point
	URLPath string
	IDs     [2]uint8
}

type poorError struct{}

func (poorError) Error() string { return "no cash" }
func (poorError) Code() string  { return "poor" }

func same[T any](v T) T { return v }

func start(t testing.TB, script string, funcs ...addon.Func) *harness.Harness {
	addons, err := server.CheckAddons(addon.Set{Funcs: funcs})
	harness.Must(t, err)
	return harness.New(t, script, func(s *harness.Setup) { s.Addons = addons })
}

func named(name string, fn any) addon.Func { return addon.Func{Name: name, Fn: fn} }

func TestValues(t *testing.T) {
	kept := []byte{1, 2}
	h := start(t, "",
		named("Int(n)", same[int]), named("Small", same[int8]), named("Word", same[uint32]), named("Float", same[float32]),
		named("Text", same[string]), named("Bool", same[bool]), named("Bytes", same[[]byte]),
		named("Span", func(d time.Duration) (time.Duration, error) { return d + time.Second, nil }), named("When", same[time.Time]),
		named("Points(points)", same[[]point]), named("Tree(tree)", same[*tree]), named("Place(place)", same[place]),
		named("Scores(scores)", same[map[string]int]), named("Names(names)", same[map[uint8]string]), named("Grid", same[[][][]int]),
		named("Join", func(separator string, words ...string) string { return strings.Join(words, separator) }),
		named("Huge", func() []uint64 { return []uint64{math.MaxUint64} }),
		named("Ring", func() *tree { ring := &tree{}; ring.Next = ring; return ring }),
		named("Kept", func(data []byte) []byte { clear(data); return kept }),
		named("Nothing", func() {}), named("None", func() []int { return nil }))
	for code, want := range map[string]string{
		`[Int(-(2**53-1)), Small(-128), Word(0xFFFFFFFF), Float(1.5)]`: `[-9007199254740991,-128,4294967295,1.5]`,
		`[Text("ёж"), Text(5), Bool(1), Bool(false), Span(0.5)]`:       `["ёж","5",true,false,1000.5]`,
		`When(new Date(1234)).getTime()`:                               `1234`,
		`[Bytes([1, 255]), Bytes(new Uint8Array([7, 8]).subarray(1))]`: `["01ff","08"]`,
		`Points([{ x: 1, y: 2 }])`:                                     `[{"x":1,"y":2}]`,
		`[Tree(), Tree(null), Tree({ id: 1, kids: [{ id: 2 }] })]`:     `[null,null,{"id":1,"kids":[{"id":2,"kids":[],"next":null}],"next":null}]`,
		`Place({ x: 1, y: 2, urlPath: "a", ids: [3, 4] })`:             `{"x":1,"y":2,"urlPath":"a","ids":[3,4]}`,
		`Scores(JSON.parse('{"b": 1, "__proto__": 3, "a": 2}'))`:       `{"__proto__":3,"a":2,"b":1}`,
		`Names({ 7: "x" })`:              `{"7":"x"}`,
		`[Join("-"), Join("-", "a", 2)]`: `["","a-2"]`,
		`[typeof Nothing(), None()]`:     `["undefined",[]]`,
		`{ const b = new Uint8Array([9]); Kept(b)[0] = 5; [b, Kept([])] }`: `["09","0102"]`,
		// A getter calls the function again while its arguments are being read.
		`Points([{ x: 1, get y() { return Points([{ x: 8, y: 9 }])[0].y } }])`: `[{"x":1,"y":9}]`,
	} {
		h.Expect(code, want)
	}
	for code, want := range map[string]string{
		`Int("1")`:                  `Int: n must be an integer, got "1"`,
		`Int(1.5)`:                  "must be an integer",
		`Int()`:                     "got undefined",
		`Int(2**53)`:                "from -9007199254740991 to 9007199254740991",
		`Small(128)`:                "arg1 must be from -128 to 127",
		`Word(-1)`:                  "from 0 to 4294967295",
		`Float(NaN)`:                "a finite number",
		`Float(1e39)`:               "32-bit float",
		`Text({})`:                  "must be text",
		`Bool("yes")`:               "true or false",
		`Bytes([256])`:              "each item of arg1 must be from 0 to 255",
		`Bytes("a")`:                "a Uint8Array",
		`Span(1e13)`:                "292 years",
		`When(new Date(NaN))`:       "a valid Date",
		`Points([{ x: 1 }])`:        "each item of points.y must be a number, got undefined",
		`Points([,])`:               "each item of points must be an object",
		`Tree({ id: 1, kidz: [] })`: "did you mean kids?",
		`Scores(new Map())`:         "scores must be an object",
		`Scores({ a: "1" })`:        "each value of scores must be an integer",
		`Names({ 256: "x" })`:       `each key must be an integer that fits in uint8, got "256"`,
		`Points(Array(2**31))`:      "too large",
		`Huge()`:                    "Huge: the result has 18446744073709551615",
		`Ring()`:                    "the result is nested over 100 deep",
		`Place({ x: 1, y: 2, urlPath: "a", ids: [3] })`:              "place.ids must be an array of 2 items",
		`{ const a = { id: 1 }; a.next = a; Tree(a) }`:               "contains itself",
		`Grid(Array(999).fill(Array(999).fill(Array(999).fill(1))))`: "too large",
	} {
		h.ExpectThrow(code, want)
	}
	h.Expect(`Int(1, 2)`, "1")
	harness.Contains(t, h.Log(), "Int: takes at most 1 argument, got 2")
}

func TestSignaturesThatAreCalledWithoutReflection(t *testing.T) {
	var funcs []addon.Func
	for i, fn := range []any{
		func() string { return "" },
		func(a int) string { return fmt.Sprint(a) },
		func(a, b float64) string { return fmt.Sprint(a, b) },
		func(a, b, c int) string { return fmt.Sprint(a, b, c) },
		func(a, b, c, d string) string { return a + " " + b + " " + c + " " + d },
		func(a, b, c, d, e int) string { return fmt.Sprint(a, b, c, d, e) },
		func(a, b, c, d, e, f float64) string { return fmt.Sprint(a, b, c, d, e, f) },
		func(a int, b string) string { return fmt.Sprint(a, " ", b) },
		func(a int, b, c float64) string { return fmt.Sprint(a, b, c) },
		func(a int, b, c, d float64) string { return fmt.Sprint(a, b, c, d) },
		func(a int, b, c, d, e float64) string { return fmt.Sprint(a, b, c, d, e) },
	} {
		funcs = append(funcs, named(fmt.Sprint("F", i), fn))
	}
	h := start(t, "", funcs...)
	for i, count := range []int{0, 1, 2, 3, 4, 5, 6, 2, 3, 4, 5} {
		args := strings.Fields("1 2 3 4 5 6")[:count]
		h.Expect(fmt.Sprintf("F%d(%s)", i, strings.Join(args, ",")), `"`+strings.Join(args, " ")+`"`)
	}
}

func TestErrorsAndPanics(t *testing.T) {
	buy := func(price int) (int, error) {
		if price > 5 {
			return 0, fmt.Errorf("buying: %w", poorError{})
		}
		return 10 / price, nil
	}
	h := start(t, `globalThis.outcome = async (call) => { try { return await call() } catch (e) { return [e.message, e.code] } }`,
		named("Buy", buy), named("BuyLater", func(_ context.Context, price int) (int, error) { return buy(price) }),
		named("Huge", func(context.Context) uint64 { return 1 << 60 }), named("Fail", func() error { return errors.New("no") }))
	h.AllowErrors()
	expect := func(call, want string) {
		t.Helper()
		h.Expect(`void outcome(() => `+call+`).then((v) => globalThis.got = v)`, "undefined")
		h.Expect("got", want)
	}
	for _, name := range []string{"Buy", "BuyLater"} {
		expect(name+"(6)", `["`+name+`: buying: no cash","poor"]`)
		expect(name+"(0)", `["`+name+`: the Go function panicked: runtime error: integer divide by zero",null]`)
		expect(name+"(5)", "2")
		harness.Contains(t, h.Log(), name+": the Go function panicked", "gobind_test.go:")
	}
	expect("Fail()", `["Fail: no",null]`)
	expect("Huge().catch((e) => e.message.slice(0, 20))", `"Huge: the result has"`)
	h.ExpectThrow(`BuyLater("a")`, "must be an integer")
}

func TestCallsOffTheLoopAreBoundedAndEndWithTheirVersion(t *testing.T) {
	var contexts []context.Context
	h := start(t, "", addon.Func{Name: "Work", Parallel: 3, Fn: func(ctx context.Context) { contexts = append(contexts, ctx) }})
	h.Expect(`globalThis.codes = []; for (let i = 0; i < 10005; i++) Work().catch((e) => codes.push(e.code)); 1`, "1")
	h.Expect("codes", `["queue_full","queue_full"]`)
	if len(contexts) != 10003 || contexts[0].Err() != nil {
		t.Fatalf("%d calls ran, and the context has %v", len(contexts), contexts[0].Err())
	}
	h.Save("await Work()")
	if old, next := contexts[0].Err(), contexts[10003].Err(); old == nil || next != nil {
		t.Errorf("after a reload the old context has %v, and the new one %v", old, next)
	}
}

func TestWhatCannotWorkIsRefused(t *testing.T) {
	type twins struct {
		ID   int
		Same int `json:"id"`
	}
	nothing := func() {}
	for want, f := range map[string]addon.Func{
		"must be a function, not <nil>":           named("F", nil),
		"the function is nil":                     named("F", (func())(nil)),
		"taken by JavaScript":                     named("Math", nothing),
		"taken by Knight's script API":            named("system", nothing),
		"taken by another Go function":            named("First()", nothing),
		`"a.b" is not a name`:                     named("a.b", nothing),
		`"" is not a name`:                        named("", nothing),
		`"await" is a reserved word`:              named("await", nothing),
		`"new" is a reserved word`:                named("F(new)", same[int]),
		"two parameters have the same name":       named("F(a, a)", math.Hypot),
		"lists 1 parameters, but the function":    named("F(a)", math.Hypot),
		"parameter arg1: chan int cannot pass":    named("F", func([]chan int) {}),
		"its result: interface {} cannot pass":    named("F", func() any { return nil }),
		"2 results besides a final error":         named("F", func() (int, bool) { return 0, false }),
		"context.Context can only be the first":   named("F", func(int, context.Context) {}),
		"error can only be the last result":       named("F", func(error) {}),
		"must be text or integers":                named("F", same[map[point]int]),
		"strings.Builder has no exported field":   named("F", same[*strings.Builder]),
		`two fields that scripts would call "id"`: named("F", same[twins]),
		"field Fn of addon.Func":                  named("F", same[addon.Func]),
		"in parallel only if":                     {Name: "F", Fn: nothing, Parallel: 2},
	} {
		_, err := server.CheckAddons(addon.Set{Funcs: []addon.Func{named("First", nothing), f}})
		harness.Contains(t, fmt.Sprint(err), fmt.Sprintf("the Go function %q: ", f.Name), want)
	}
}

func TestEveryGlobalOfAGamemodeIsTaken(t *testing.T) {
	h := harness.New(t, "")
	var funcs []addon.Func
	for {
		var names []string
		some := h.Eval(fmt.Sprintf("Object.getOwnPropertyNames(globalThis).slice(%d).slice(0, 10)", len(funcs)))
		harness.Must(t, json.Unmarshal([]byte(some), &names))
		if len(names) == 0 {
			break
		}
		for _, name := range names {
			funcs = append(funcs, named(name, func() {}))
		}
	}
	_, err := server.CheckAddons(addon.Set{Funcs: funcs})
	for _, f := range funcs {
		if !strings.Contains(fmt.Sprint(err), `function "`+f.Name+`"`) {
			t.Errorf("%s can be replaced", f.Name)
		}
	}
}

func TestTypings(t *testing.T) {
	addons, err := server.CheckAddons(addon.Set{Funcs: []addon.Func{
		{Name: "Route(from, via, limit)", Doc: "Finds */ a\nroute.", Fn: func(context.Context, point, []*tree, *int) ([]point, error) { return nil, nil }},
		named("Note", func(*bool, string, bool, []byte, ...float64) {}),
		named("Count", func() map[int]time.Time { return nil }),
	}})
	harness.Must(t, err)
	harness.Equal(t, []string{addons.Funcs.Typings()}, `
// The functions that this server's Go program adds.

declare namespace Go {
  type Point = { x: number; y: number };
  type Tree = { id: number; kids?: Array<Go.Tree>; next?: Go.Tree | null };
}

/** Finds *\/ a
 * route. */
declare function Route(from: Go.Point, via: Readonly<Array<Go.Tree | null>>, limit?: number | null): Promise<Array<Go.Point>>;

declare function Note(arg1: boolean | null, arg2: TextValue, arg3: Flag, arg4: Bytes, ...arg5: Readonly<Array<number>>): void;

declare function Count(): { [key: number]: Date };
`)
}
