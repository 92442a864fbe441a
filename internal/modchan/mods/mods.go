// Package mods gathers the mod channel and the features that run on it.
package mods

import (
	"knight/internal/modchan"
	"knight/internal/modchan/blob"
	"knight/internal/modchan/call"
	"knight/internal/modchan/commands"
	"knight/internal/modchan/secure"
	"knight/internal/modchan/streams"
	"knight/internal/modchan/typed"
	"knight/internal/world"
	"knight/internal/world/player"
)

// Mods is one server's side of its players' mods. It belongs to the world's goroutine.
type Mods struct {
	Channel  *modchan.Channel
	Secure   *secure.Channel
	Messages *typed.Messages
	Commands *commands.Lists
	Streams  *streams.Streams
	Calls    *call.Calls
	Blobs    *blob.Blobs
}

// New returns the mod channel of a world.
func New(w *world.World) *Mods {
	cfg := &w.Config
	m := &Mods{Channel: modchan.New(w.Players, w.Timers, cfg.Mods, w.Log)}
	m.Secure = secure.New(w.Env, w.Players, m.Channel, w.RPC, w.Timers, w.Background, cfg.Mods, w.Log)
	m.Messages = typed.New(m.Channel, w.Players, w.Timers, w.Log)
	m.Commands = commands.New(m.Channel, w.Players, w.Commands, w.Timers)
	m.Streams = streams.New(m.Channel, w.Players, w.Avatars, w.Timers, cfg.Mods, cfg.Game.StreamInterval)
	m.Calls = call.New(m.Channel, w.Players, w.Timers, cfg.Mods)
	m.Blobs = blob.New(m.Channel, w.Players, cfg.Mods, cfg.Limits)

	// A mod that was reloaded has lost its keys, so it could not decrypt the
	// command list that followed its welcome.
	m.Secure.Secured.Listen(func(p *player.Player, _ secure.Identity) { m.Commands.Resend(p) })
	m.Secure.PlainChanged.Listen(m.Messages.Review)
	m.Secure.Expired.Listen(func(p *player.Player, _ string) {
		m.Streams.CloseSecure(p)
		m.Commands.Resend(p)
	})
	return m
}
