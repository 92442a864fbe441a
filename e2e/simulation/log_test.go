package simulation

import (
	"context"
	"flag"
	"log/slog"
	"slices"
	"strconv"
	"strings"
)

// listener shows each record to a function, which says whether to log it too.
type listener struct {
	slog.Handler
	hear func(*slog.Record) bool
}

func (listener) Enabled(context.Context, slog.Level) bool { return true }

func (l listener) WithAttrs(attrs []slog.Attr) slog.Handler {
	return listener{l.Handler.WithAttrs(attrs), l.hear}
}

func (l listener) Handle(ctx context.Context, r slog.Record) error {
	if !l.hear(&r) {
		return nil
	}
	return l.Handler.Handle(ctx, r)
}

func attr(r *slog.Record, key string) (value string) {
	for a := range r.Attrs {
		if a.Key == key {
			value = a.Value.String()
		}
	}
	return value
}

func text(r *slog.Record) string {
	all := r.Message
	for a := range r.Attrs {
		all += " " + a.String()
	}
	return all
}

var verbose = flag.Bool("notes", false, "on a failure, show the end of the whole log, with the gamemode's notes")

// hear takes the server's log, which also carries the gamemode's notes.
func (g *game) hear(r *slog.Record) bool {
	if g.Harness != nil {
		r.Time = g.Net.Now()
	}
	if line, ok := strings.CutPrefix(r.Message, "note "); ok {
		kind, line, _ := strings.Cut(line, " ")
		name, rest, _ := strings.Cut(line, " ")
		if v := g.byName[name]; v != nil {
			v.noted(kind, rest)
		} else {
			g.failf("the gamemode noted %q of nobody", r.Message)
		}
		return *verbose
	}
	switch {
	case r.Level >= slog.LevelError && !strings.Contains(text(r), "on purpose"):
		g.failf("the server logged %s", text(r))
	case r.Level >= slog.LevelError:
		g.tally["logged throws"]++
		return false
	case r.Message == "player joined":
		g.byName[attr(r, "name")].session.joins++
	case r.Message == "player left":
		g.byName[attr(r, "name")].left(attr(r, "cause"))
	case r.Message == "gamemode reloaded":
		g.tally["reloads"]++
	case r.Message == "gamemode restarted":
		g.tally["restarts"]++
	}
	return r.Level == slog.LevelInfo || *verbose || strings.HasPrefix(r.Message, "eval: ")
}

// noted takes what testdata/main.js says about the player.
func (v *visit) noted(kind, rest string) {
	var n [3]int
	for i, word := range strings.SplitN(rest, " ", len(n)) {
		n[i], _ = strconv.Atoi(word)
	}
	if !v.session.connected && !slices.Contains([]string{"connect", "kick", "answered", "uploaded", "uploads", "calls"}, kind) {
		v.g.failf("the gamemode noted %q of %s, who is not connected", kind, v.name)
	}
	switch mods := &v.g.World.Config.Mods; kind {
	case "connect":
		v.connected(n[0], n[1])
	case "disconnect":
		v.disconnected(n[0])
	case "kick":
		v.session.kicked = true
	case "reliable":
		v.handled(n[0], n[1], n[2] == 1)
	case "pushed":
		v.expect(message{id: pushID, number: n[0], size: n[1], maybe: n[2] == 0})
	case "unreliable":
		v.expectIncrease(&v.delivery.unreliableUp, n[0])
	case "limited":
		v.handledLimited(n[0], n[1])
	case "dropped":
		v.dropped(n[0], n[1], rest)
	case "uploads":
		v.g.atMost("blobs from one player", n[0], mods.BlobsInFlight)
	case "calls":
		v.g.atMost("calls from one player", n[0], mods.CallsInFlight)
	case "uploaded":
		v.g.tally["blobs uploaded"]++
	case "answered":
		if n[0] != 1 {
			v.g.failf("a call to %s got the answer to another", v.name)
		}
	case "view":
		v.expectedView = rest
	}
}
