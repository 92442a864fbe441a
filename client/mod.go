package client

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// Why a mod could not act.
var (
	ErrModNotReady = errors.New("the server has not answered the mod's hello yet")
	ErrModUnloaded = errors.New("the mod has said goodbye, or another has said hello under its name")
	ErrModRefused  = errors.New("the server refused the mod")
)

// ModInfo is what a mod says in its hello.
type ModInfo struct {
	Name, Version string
	Capabilities  []string
	Definitions   []Definition
}

// Definition is one version of a typed message that a mod knows.
type Definition struct {
	ID      uint8
	Name    string
	Version uint8
	Digest  uint32
}

// Mismatch is a definition on which a mod and the gamemode disagree.
type Mismatch struct {
	ID           uint8
	Name, Reason string
}

// Command is a chat command that the bot may use. Its names have no slash.
type Command struct {
	Name               string
	Aliases            []string
	Usage, Description string
}

// ModReady tells that the server has welcomed a mod.
type ModReady struct {
	Mod        *Mod
	Mismatches []Mismatch
}

// ModMismatches replaces the list of [ModReady], as after a reload of the gamemode.
type ModMismatches ModReady

// ModRefused tells that the server has refused a hello.
type ModRefused struct {
	Mod *Mod
	// Reason is "too_many_mods", "rate_limit" or "invalid".
	Reason string
}

// ModCommands is the whole list of commands, sent anew.
type ModCommands struct {
	Mod      *Mod
	Commands []Command
}

func (ModReady) event()      {}
func (ModMismatches) event() {}
func (ModRefused) event()    {}
func (ModCommands) event()   {}

// Mod is one of the client mods that a bot plays. It is safe for concurrent use.
type Mod struct {
	bot   *Bot
	hello wire.Hello
	slot  uint8 // wire.NoMod until it is welcomed
	err   error
	// pages are those of a list of commands that is not complete yet.
	pages   []Command
	streams modStreams

	caller exchange.Caller
	blobs  exchange.Blobs
}

// Hello introduces a mod to the server, in place of any with the same name. It
// does not wait: [ModReady] or [ModRefused] follows, or see [Mod.Wait].
func (b *Bot) Hello(info ModInfo) (*Mod, error) {
	m := &Mod{bot: b, slot: wire.NoMod}
	m.hello = wire.Hello{Name: info.Name, Version: info.Version, Capabilities: slices.Clone(info.Capabilities)}
	for _, d := range info.Definitions {
		m.hello.Definitions = append(m.hello.Definitions, wire.Definition(d))
	}
	if err := m.hello.Check(); err != nil {
		return nil, err
	}
	if err := b.act(func() {
		if old := b.modNamed(info.Name); old != nil {
			old.end(ErrModUnloaded)
		}
		b.mods = append(b.mods, m)
		b.tellPlain()
		m.greet()
	}); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Mod) greet() {
	m.bot.greeted = append(m.bot.greeted, m)
	m.send(&m.hello, protocol.Ordered)
}

// Name is the name in its hello.
func (m *Mod) Name() string { return m.hello.Name }

// Wait returns once the server has answered the hello, with nil for a welcome.
func (m *Mod) Wait(ctx context.Context) (err error) {
	ended := m.bot.wait(ctx, func() bool {
		err = m.err
		return err != nil || m.slot != wire.NoMod
	})
	return errors.Join(err, ended)
}

// Close says goodbye, as a mod does when it is unloaded.
func (m *Mod) Close() error {
	return m.try(func() error {
		m.send(&wire.Goodbye{}, protocol.Ordered)
		m.end(ErrModUnloaded)
		return nil
	})
}

// try is [Bot.try] for a mod, which must have been welcomed.
func (m *Mod) try(do func() error) error {
	return m.bot.try(func() error {
		switch {
		case m.err != nil:
			return m.err
		case m.slot == wire.NoMod:
			return ErrModNotReady
		}
		return do()
	})
}

// trySend is try for a frame that is not an answer. Such a frame must not leave
// unencrypted while the mod's handshake is under way.
func (m *Mod) trySend(do func() error) error {
	return m.try(func() error {
		if s := &m.bot.security; s.attempt != nil && s.attempt.link.mod == m && !s.link.covers(m) {
			return ErrSecuring
		}
		return do()
	})
}

func (m *Mod) end(why error) {
	b := m.bot
	m.err = why
	m.caller.FailAll(exchange.Unloaded)
	m.blobs.FailAll(exchange.Unloaded)
	b.mods = slices.DeleteFunc(b.mods, func(other *Mod) bool { return other == m })
	b.inbox.signal()
}

func (b *Bot) modNamed(name string) *Mod {
	if i := slices.IndexFunc(b.mods, func(m *Mod) bool { return m.hello.Name == name }); i >= 0 {
		return b.mods[i]
	}
	return nil
}

// answered returns the mod whose hello an answer is to, unless it has ended.
func (b *Bot) answered(name string) *Mod {
	i := slices.IndexFunc(b.greeted, func(m *Mod) bool { return m.hello.Name == name })
	if i < 0 {
		return nil
	}
	m := b.greeted[i]
	b.greeted = slices.Delete(b.greeted, i, i+1)
	if m.err != nil {
		return nil
	}
	return m
}

func (b *Bot) welcomed(slot uint8, f *wire.Welcome) {
	m := b.answered(f.Name)
	if m == nil {
		return
	}
	m.slot, m.caller.Link, m.blobs.Link = slot, m.link(), m.link()
	b.emit(ModReady{Mod: m, Mismatches: mismatches(f.Mismatches)})
}

func mismatches(sent []wire.Mismatch) (list []Mismatch) {
	for _, mismatch := range sent {
		list = append(list, Mismatch(mismatch))
	}
	return list
}

func (b *Bot) refused(_ uint8, f *wire.Refusal) {
	m := b.answered(f.Name)
	if m != nil {
		m.end(fmt.Errorf("%w: %s", ErrModRefused, f.Reason))
		b.emit(ModRefused{Mod: m, Reason: f.Reason})
	}
}

// abandonExchanges ends the calls and blobs that a restart of the gamemode will discard.
func (b *Bot) abandonExchanges() {
	restarted := wire.Error{Code: "reload", Text: "the gamemode was restarted"}
	for _, m := range b.mods {
		m.caller.FailAll(restarted)
		m.blobs.FailAll(restarted)
	}
}

// greetAgain repeats the hellos that a restart of the gamemode has discarded.
func (b *Bot) greetAgain() {
	b.greeted = nil
	for _, m := range b.mods {
		if m.slot == wire.NoMod {
			m.greet()
		}
	}
}

func (m *Mod) takeCommands(f *wire.Commands) {
	const maxCommands = 10_000
	for _, c := range f.Commands {
		if len(m.pages) < maxCommands {
			m.pages = append(m.pages, Command(c))
		}
	}
	if !f.More {
		m.bot.emit(ModCommands{Mod: m, Commands: m.pages})
		m.pages = nil
	}
}

func init() {
	onFrame((*Bot).welcomed)
	onFrame((*Bot).refused)
	onModFrame((*Mod).takeCommands)
	onModFrame(func(m *Mod, f *wire.Mismatches) { m.bot.emit(ModMismatches{Mod: m, Mismatches: mismatches(f.List)}) })
}
