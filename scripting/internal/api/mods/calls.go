package mods

import (
	"bytes"
	"time"

	"github.com/dop251/goja"

	"knight/internal/modchan"
	"knight/internal/modchan/call"
	"knight/internal/modchan/secure"
	"knight/internal/samp/mod/wire"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// ModCallHandlerOptions are the options of `HandleModCall`. A call that breaks them
// fails, and the mod is told why.
//
//knight:options mods
type ModCallHandlerOptions struct {
	// MaxSize is the largest payload in bytes. The default is the setting `rpc.max_size`.
	MaxSize bind.Optional[int] `js:"max_size" range:"0..61440"`
	// RateLimit is how many calls each player may make in a second. The default is the
	// setting `rpc.rate_limit`. 0 means no limit.
	RateLimit bind.Optional[bind.Count] `js:"rate_limit"`
	// Secure accepts only calls that come through the secure channel.
	Secure bool `default:"false"`
}

// ModCall describes a call from a mod.
//
//knight:record mods
type ModCall struct {
	// Mod is the name of the mod that made the call.
	Mod string
	// Identity is the identity that the secure channel has proved for the caller, or `null`.
	Identity secure.Identity
}

func provenIdentity(in modchan.Incoming) secure.Identity {
	if !in.Secure {
		return ""
	}
	return secure.Identity(in.Player.Identity)
}

// HandleModCall sets the handler for mods' calls with this name. A name has one
// handler. The mod gets what the handler returns, or what its promise resolves to. If
// it throws a `ModError`, the mod gets that code and message. Any other error is
// logged, and the mod gets only the code `internal`.
//
//	HandleModCall("score", (playerid) => RPCPack("i32", GetPlayerScore(playerid) ?? 0));
//
//knight:func mods
//knight:ts handler (playerid: PlayerId, payload: Uint8Array, call: ModCall) => ModResult | Promise<ModResult>
func HandleModCall(s *vm.Script, name modName, handler vm.Func, options ModCallHandlerOptions) (*bind.Handle, error) {
	settings := s.World.Config.RPC
	h := &modchan.Handler[func(*call.Request)]{
		Name: string(name), Source: handler.Source.String(), Owner: &s.Slot.Declared,
		Limits: modchan.Limits{
			MaxSize:   options.MaxSize.Or(settings.MaxSize),
			RateLimit: int(options.RateLimit.Or(bind.Count(settings.RateLimit))),
			Secure:    options.Secure,
		},
		Run: func(r *call.Request) { serveCall(s, string(name), handler, r) },
	}
	if err := s.Mods.Calls.Add(h); err != nil {
		return nil, err
	}
	return bind.Register(s, h), nil
}

func serveCall(s *vm.Script, name string, handler vm.Func, r *call.Request) {
	about := ModCall{Mod: r.Mod.Name, Identity: provenIdentity(r.Incoming)}
	args := []goja.Value{bind.ValuePlayer(s, r.Player), bind.ValueBytes(s, r.Payload), ValueModCall(s, about)}
	s.Answer(modOrigin("HandleModCall", name, r.Player), handler, args, func(value goja.Value) {
		var result bind.Payload
		if a := s.Arg(goja.FunctionCall{Arguments: []goja.Value{value}}, "HandleModCall", 0, "the handler's result"); a.Given() {
			result = bind.ArgPayload(a)
			a.Check(wire.CheckCallPayload(result))
		}
		r.Answer(result)
	}, func(thrown goja.Value) bool {
		why, deliberate := failureFor(thrown)
		r.Fail(why)
		return deliberate
	})
}

// CallModOptions are the options of `CallMod`.
//
//knight:options mods
type CallModOptions struct {
	// Mod is the name of the mod to call. The default is the player's first mod that has
	// the call's name among its capabilities, or else their first mod.
	Mod bind.Optional[modName]
	// Secure makes the call fail with the code `not_secure` if it would not be encrypted.
	Secure bool `default:"false"`
	// TimeoutMs is how long to wait for the result. The default is the setting `mods.call_timeout`.
	TimeoutMs bind.Optional[int] `js:"timeout_ms" range:"1..86400000"`
}

// CallMod calls a function of the player's mod, and resolves to its result. It rejects
// with a `ModError`: the mod's own, or one with the code `timeout`, `left`, `no_mod`,
// `mod_unloaded`, `busy` or `queue_full`.
//
//knight:func mods
//knight:ts playerid PlayerId
//knight:ts return Promise<Uint8Array>
func CallMod(s *vm.Script, playerid int, name modName, payload bind.Optional[bind.Payload], options CallModOptions) (goja.Value, error) {
	if err := wire.CheckCallPayload(payload.Value); err != nil {
		return nil, err
	}
	w, promise := s.World, newModPromise(s)
	m, failure := s.Mods.Channel.Addressee(w.Players.Get(playerid), string(options.Mod.Value), string(name), options.Secure)
	if failure != nil {
		promise.fail(*failure)
		return promise.Promise, nil
	}
	timeout := w.Config.Mods.CallTimeout
	if options.TimeoutMs.Given {
		timeout = time.Duration(options.TimeoutMs.Value) * time.Millisecond
	}
	s.Mods.Calls.Call(&s.Slot.Declared, m, string(name), payload.Value, timeout, func(_ uint32, result []byte, failure *wire.Error) {
		if failure != nil {
			promise.fail(*failure)
			return
		}
		promise.Resolve(func() goja.Value { return bind.ValueBytes(s, bytes.Clone(result)) })
	})
	return promise.Promise, nil
}
