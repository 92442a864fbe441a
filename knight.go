// Package knight builds a SA-MP server of your own in Go. [Main] is all of
// knightd, and [Start] runs a server inside a larger program. Both take options
// that add script functions and handlers of custom RPCs.
//
// docs/scripting/go.md is the guide.
package knight

import (
	"os"

	"knight/addon"
	"knight/internal/tool/cli"
	"knight/rpc"
)

// Main runs knightd with the arguments of this process, and then exits. Every
// subcommand knows what the options add.
func Main(options ...Option) {
	os.Exit(cli.Main(programOf(options), os.Args[1:]))
}

// Option adds something to a server.
type Option struct{ apply func(*cli.Program) }

func programOf(options []Option) (p cli.Program) {
	for _, option := range options {
		if option.apply != nil {
			option.apply(&p)
		}
	}
	return p
}

// Func makes fn a global function of the gamemode. Its arguments are checked,
// and knightd init writes its typings. The name may also name the parameters:
// "Pathfind(from, to)".
//
// Parameters and the result are numbers, text, booleans, bytes, times, slices,
// maps, structs, or pointers to them. A final error result is thrown.
//
// fn runs on the game loop, so it must not wait. If its first parameter is a
// [context.Context], it runs on another goroutine and the script gets a promise.
// The context ends with the version of the gamemode that made the call.
//
// A signature that cannot work, or a name that is taken, fails [Main] and [Start].
func Func(name string, fn any, options ...FuncOption) Option {
	f := addon.Func{Name: name, Fn: fn}
	for _, option := range options {
		option(&f)
	}
	return Option{func(p *cli.Program) { p.Addons.Funcs = append(p.Addons.Funcs, f) }}
}

// FuncOption changes a [Func].
type FuncOption func(*addon.Func)

// Doc is what an editor shows for a function.
func Doc(text string) FuncOption { return func(f *addon.Func) { f.Doc = text } }

// Parallel is how many calls of a function may run off the loop at once. The
// default, one less than GOMAXPROCS, suits a function that computes. Raise it for one that waits.
func Parallel(calls int) FuncOption { return func(f *addon.Func) { f.Parallel = calls } }

// Sender sends custom RPCs, from any goroutine.
type Sender = addon.Sender

// HandleRPC adds fn to the chain of a custom RPC, where it stays through reloads.
// Among handlers of one priority, those in Go come before the gamemode's.
//
// fn runs on the game loop, so it must not wait, and the payload is valid only
// until it returns. Its result counts only for an outgoing packet, which false stops.
//
// The handler's options start as a script's do: incoming, with the limits of
// the settings. Each configure function may change them.
func HandleRPC(id int, fn func(Sender, rpc.Packet) (pass bool), configure ...func(*rpc.Options)) Option {
	h := addon.RPCHandler{ID: id, Fn: fn, Configure: func(o *rpc.Options) {
		for _, change := range configure {
			change(o)
		}
	}}
	return Option{func(p *cli.Program) { p.Addons.RPCHandlers = append(p.Addons.RPCHandlers, h) }}
}

// Version is what the version subcommand prints. Without it, that is what Go has noted of the checkout.
func Version(version string) Option {
	return Option{func(p *cli.Program) { p.Version = version }}
}
