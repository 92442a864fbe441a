// Package addon describes what a Go program adds to a server: script functions
// and handlers of custom RPCs. Most programs use the options of package knight,
// which fill in these types. A [Set] is for calling testrunner.Run directly.
package addon

import "knight/rpc"

// Set is all that a program adds.
type Set struct {
	Funcs       []Func
	RPCHandlers []RPCHandler
}

// Func is a Go function that gamemodes can call. docs/reference/details/go.md lists the
// signatures that work.
type Func struct {
	// Name is its global name. It may also name the parameters, for errors and
	// typings: "Pathfind(from, to)".
	Name string
	// Fn is the function. If its first parameter is a context.Context, it runs
	// off the game loop and the script gets a promise.
	Fn any
	// Doc is what an editor shows for it.
	Doc string
	// Parallel is how many calls may run off the loop at once. 0 means one less
	// than GOMAXPROCS, and at least one.
	Parallel int
}

// RPCHandler is a handler in the chain of a custom RPC. It stays through reloads.
type RPCHandler struct {
	ID int
	// Fn runs on the game loop, so it must not wait. Its result counts only for
	// an outgoing packet, which false stops.
	Fn func(Sender, rpc.Packet) (pass bool)
	// Configure, if set, changes the options, which start as a script's do:
	// incoming, with the limits of the settings. It may be called more than once.
	Configure func(*rpc.Options)
}

// Sender sends custom RPCs, reliably and in order. Any goroutine may call it. It
// copies the payload, and the game loop sends it next. An error means a bad id or
// payload; a player who is not connected is skipped without one.
type Sender interface {
	// SendRPC sends to a player, or to everyone if playerid is -1.
	SendRPC(playerid, id int, payload []byte) error
	// Reply sends to the player of a packet. If they have left, it never reaches
	// a later player with the same id.
	Reply(to rpc.Packet, id int, payload []byte) error
}
