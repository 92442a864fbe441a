// Package operator gathers the tools of whoever runs the server: the console,
// RCON and bans.
package operator

import (
	"knight/internal/operator/ban"
	"knight/internal/operator/builtins"
	"knight/internal/operator/console"
	"knight/internal/operator/rcon"
	"knight/internal/world"
)

// Operator holds one server's tools. They belong to the world's goroutine.
type Operator struct {
	Console *console.Console
	Bans    *ban.Bans
	Rcon    *rcon.Rcon
}

// New returns the tools for a world, with the console commands that act on it.
func New(w *world.World) *Operator {
	o := &Operator{Console: console.New(w.Log, w.Secrets)}
	o.Bans = ban.New(w.Env, w.Background, w.Players, w.Config.Server.DataDir, w.Log)
	o.Rcon = rcon.New(w.Players, w.ServerVars, o.Console, w.Chat, w.Timers, w.Config.Rcon.TriesPerMinute, w.Log)
	// This listener comes before the gamemode's, which may log the password.
	o.Rcon.Attempted.Listen(func(_, password string, _ int) { w.Secrets.KeepTyped(password) })
	w.IsAdmin = o.Rcon.IsAdmin
	builtins.Moderate(o.Console, w.Players, o.Bans, w.Chat)
	builtins.Configure(o.Console, w.ServerVars)
	builtins.Inspect(o.Console, w.RPC.Router, w.Packets.Router)
	return o
}
