package web

import (
	"crypto/subtle"
	"errors"
	"maps"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/encoding/charmap"

	"knight/internal/service/fetch"
	"knight/internal/text/weburl"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// newHost makes the object that each module in js gets. js/host.d.ts declares its type.
func newHost(s *vm.Script, provided *goja.Object) *goja.Object {
	host := s.Runtime.NewObject()
	// add defines one function of the host. caller is the script's function that its errors name.
	add := func(name, caller string, native func(arg func(int) vm.Arg) goja.Value) {
		vm.Define(host, name, s.Function(caller, func(c goja.FunctionCall) goja.Value {
			return native(func(i int) vm.Arg { return s.Arg(c, caller, i, "the argument") })
		}))
	}
	add("provide", "provide", func(arg func(int) vm.Arg) goja.Value {
		for _, name := range arg(0).Value.(*goja.Object).Keys() {
			vm.Define(provided, name, arg(0).Field(name).Value)
		}
		return goja.Undefined()
	})
	add("need", "need", func(arg func(int) vm.Arg) goja.Value { return originalGlobal(s, arg(0).Text()) })
	add("encode", "Body", func(arg func(int) vm.Arg) goja.Value { return bind.ValueBytes(s, []byte(arg(0).Text())) })
	add("decode", "Body", func(arg func(int) vm.Arg) goja.Value {
		text, _ := new(TextDecoder).Decode(bind.Some(bind.ArgPayload(arg(0)))) // only a decoder with the fatal option fails
		return bind.ValueString(s, text)
	})
	add("after", "AbortSignal.timeout", func(arg func(int) vm.Arg) goja.Value {
		_, err := s.SetTimer(arg(1).Callback(), time.Duration(bind.ArgDelay(arg(0))), false, nil)
		arg(0).Check(err)
		return goja.Undefined()
	})
	add("later", "later", func(arg func(int) vm.Arg) goja.Value {
		s.Microtask(arg(0).Callback())
		return goja.Undefined()
	})
	add("parseURL", "URL", func(arg func(int) vm.Arg) goja.Value {
		var base *weburl.URL
		if arg(1).Given() {
			base = parseURL(arg(1), nil)
		}
		return urlParts(s, parseURL(arg(0), base))
	})
	add("changeURL", "URL", func(arg func(int) vm.Arg) goja.Value {
		u, name, value := parseURL(arg(0), nil), arg(1).Text(), arg(2).Text()
		checkURL(s, weburl.CheckLength(value))
		weburl.Parts[slices.IndexFunc(weburl.Parts, func(p weburl.Part) bool { return p.Name == name })].Set(u, value)
		checkURL(s, weburl.CheckLength(u.String()))
		return urlParts(s, u)
	})
	add("encodeField", "URLSearchParams", func(arg func(int) vm.Arg) goja.Value {
		return bind.ValueString(s, weburl.EncodeField(arg(0).Text()))
	})
	add("decodeField", "URLSearchParams", func(arg func(int) vm.Arg) goja.Value {
		return bind.ValueString(s, weburl.DecodeField(arg(0).Text()))
	})
	add("send", "fetch", func(arg func(int) vm.Arg) goja.Value { return sendRequest(s, readRequest(arg(0))) })
	add("randomise", "crypto", func(arg func(int) vm.Arg) goja.Value {
		data, random := bind.ArgPayload(arg(0)), s.World.Env.Rand()
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		return goja.Undefined()
	})
	add("digest", "crypto.subtle", func(arg func(int) vm.Arg) goja.Value {
		algorithm, key, data := arg(0).Text(), bind.ArgPayload(arg(1)), bind.ArgPayload(arg(2))
		return bind.StartIO(s, "crypto.subtle", func(e bind.IOCall) error {
			return s.Services.Digests.Sum(algorithm, key, data, func(sum []byte, err error) {
				e.Finish(err, func() goja.Value { return s.Runtime.ToValue(s.Runtime.NewArrayBuffer(sum)) })
			})
		})
	})
	add("equal", "crypto.subtle", func(arg func(int) vm.Arg) goja.Value {
		return bind.ValueBool(s, subtle.ConstantTimeCompare(bind.ArgPayload(arg(0)), bind.ArgPayload(arg(1))) == 1)
	})
	return host
}

func checkURL(s *vm.Script, err error) {
	if err != nil {
		s.Throw("Invalid URL: %v", err)
	}
}

func parseURL(a vm.Arg, base *weburl.URL) *weburl.URL {
	u, err := weburl.Parse(a.Text(), base)
	checkURL(a.Script, err)
	return u
}

func urlParts(s *vm.Script, u *weburl.URL) goja.Value {
	parts := s.Runtime.NewObject()
	for _, part := range weburl.Parts {
		vm.Define(parts, part.Name, bind.ValueString(s, part.Get(u)))
	}
	return parts
}

func readRequest(a vm.Arg) fetch.Request {
	return fetch.Request{
		Method: a.Field("method").Text(), URL: parseURL(a.Field("url"), nil), Header: ReadHeaders(a.Field("headers")),
		Body: bind.ArgPayload(a.Field("body")), Redirect: fetch.Redirect(a.Field("redirect").Text()),
	}
}

// ReadHeaders reads the entries of a Headers, as an array.
func ReadHeaders(a vm.Arg) http.Header {
	header := http.Header{}
	entries, _ := a.Elements(math.MaxUint16)
	for _, entry := range entries {
		value, _ := charmap.ISO8859_1.NewEncoder().String(entry.Field("1").Text()) // Headers accepts only Latin-1
		header.Add(entry.Field("0").Text(), value)
	}
	return header
}

// HeaderEntries undoes [ReadHeaders].
func HeaderEntries(s *vm.Script, header http.Header) goja.Value {
	var entries []any
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			if httpguts.ValidHeaderFieldName(name) {
				entries = append(entries, s.Runtime.NewArray(name, latin1(value)))
			}
		}
	}
	return s.Runtime.NewArray(entries...)
}

// sendRequest starts a request, and returns an Exchange. Its promise also resolves on
// failure, and fetch turns that into an error.
func sendRequest(s *vm.Script, r fetch.Request) goja.Value {
	bind.WarnInTransaction(s, "fetch")
	pending := s.NewIO()
	done := func(response fetch.Response, err error) {
		pending.Resolve(func() goja.Value {
			if err != nil {
				return recordOf(s, "failure", err.Error(), "timedOut", errors.Is(err, fetch.ErrTimeout))
			}
			return recordOf(s, "status", response.Status, "statusText", latin1(response.StatusText), "url", response.URL,
				"redirected", response.Redirected, "headers", HeaderEntries(s, response.Header), "body", bind.ValueBytes(s, response.Body))
		})
	}
	abort, err := s.Services.HTTP.Do(s.Context(), r, done)
	if err != nil {
		// The delay slows a loop that retries at once.
		s.World.Background.After(time.Millisecond, func() { done(fetch.Response{}, err) })
		abort = func() {}
	}
	return recordOf(s, "answer", pending.Promise, "abort", func(goja.FunctionCall) goja.Value {
		abort()
		return goja.Undefined()
	})
}

// recordOf makes an object from pairs of a name and a value.
func recordOf(s *vm.Script, pairs ...any) *goja.Object {
	record := s.Runtime.NewObject()
	for pair := range slices.Chunk(pairs, 2) {
		vm.Define(record, pair[0].(string), s.Runtime.ToValue(pair[1]))
	}
	return record
}
