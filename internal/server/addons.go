package server

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"

	"knight/addon"
	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/world"
	"knight/internal/world/customrpc"
	"knight/internal/world/player"
	"knight/rpc"
	"knight/scripting"
)

// Addons are what a Go program adds to its servers, after [CheckAddons]. The zero value adds nothing.
type Addons struct {
	Funcs    *scripting.Funcs
	handlers []addon.RPCHandler
}

// CheckAddons returns an error that lists everything in set that cannot work.
func CheckAddons(set addon.Set) (Addons, error) {
	funcs, err := scripting.CheckFuncs(set.Funcs)
	for _, h := range set.RPCHandlers {
		if refused := checkHandler(h); refused != nil {
			err = errors.Join(err, fmt.Errorf("the Go handler of RPC %d: %w", h.ID, refused))
		}
	}
	return Addons{funcs, slices.Clone(set.RPCHandlers)}, err
}

func checkHandler(h addon.RPCHandler) error {
	if h.Fn == nil {
		return errors.New("the function is nil")
	}
	_, err := rpc.NewRouter().Chain(h.ID, func(rpc.Packet) bool { return true }, handlerOptions(h, config.Default()))
	return err
}

func handlerOptions(h addon.RPCHandler, cfg config.Config) rpc.Options {
	address := reflect.ValueOf(h.Fn).Pointer()
	file, line := runtime.FuncForPC(address).FileLine(address)
	options := rpc.Options{MaxSize: cfg.RPC.MaxSize, RateLimit: cfg.RPC.RateLimit, Source: fmt.Sprintf("%s:%d", filepath.Base(file), line)}
	if h.Configure != nil {
		h.Configure(&options)
	}
	return options
}

func (s *Server) install(addons Addons) {
	s.Host.AddFuncs(addons.Funcs)
	for _, h := range addons.handlers {
		// Only a limit that is worked out from the settings can fail here.
		if _, err := s.World.RPC.Chain(h.ID, guardedHandler(s.World, h), handlerOptions(h, s.World.Config)); err != nil {
			s.World.Log.Error("cannot add a Go handler", "rpc", h.ID, "error", err)
		}
	}
}

// guardedHandler logs a panic as the program's fault, and stops the packet as a script's throw does.
func guardedHandler(w *world.World, h addon.RPCHandler) rpc.Func {
	panicLog := logging.NewLimiter(0.2, 1)
	// What an outgoing handler sends meets no handler, or it could answer itself for ever.
	senders := [...]addon.Sender{rpc.Incoming: sender{w, false}, rpc.Outgoing: sender{w, true}}
	return func(p rpc.Packet) bool {
		defer func() {
			value := recover()
			if value == nil {
				return
			}
			allowed, skipped := panicLog.Allow(w.Env.Now())
			if allowed {
				w.Log.Error("a Go handler panicked", "rpc", h.ID, "error", value, logging.Skipped(skipped), logging.Detail(string(debug.Stack())))
			}
		}()
		return h.Fn(senders[p.Direction], p)
	}
}

// Sender lets any goroutine send custom RPCs.
func (s *Server) Sender() addon.Sender { return sender{world: s.World} }

type sender struct {
	world        *world.World
	skipHandlers bool
}

func (s sender) SendRPC(playerid, id int, payload []byte) error {
	const everyone = -1
	return s.post(id, payload, func() []*player.Player {
		if playerid == everyone {
			return slices.Clone(s.world.Players.From(0))
		}
		return []*player.Player{s.world.Players.Get(playerid)}
	})
}

func (s sender) Reply(to rpc.Packet, id int, payload []byte) error {
	return s.post(id, payload, func() []*player.Player { return []*player.Player{s.world.RPC.Owner(to.Peer)} })
}

// post has the loop find the recipients, among whom nil stands for a player who is not connected.
func (s sender) post(id int, payload []byte, recipients func() []*player.Player) error {
	if err := rpc.CheckID(id); err != nil {
		return err
	}
	if len(payload) > rpc.MaxPayload {
		return fmt.Errorf("the payload has %d bytes, and the most is %d", len(payload), rpc.MaxPayload)
	}
	payload = bytes.Clone(payload)
	s.world.Env.Post(func() {
		connected := slices.DeleteFunc(recipients(), func(p *player.Player) bool { return p == nil })
		// Only an unreliable send can fail.
		_, _ = s.world.RPC.SendTo(connected, uint8(id), payload, customrpc.Delivery{Reliable: true, Direct: s.skipHandlers})
	})
	return nil
}
