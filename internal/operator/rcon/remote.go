package rcon

import (
	"net/netip"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine"
	"knight/internal/machine/throttle"
	"knight/internal/machine/timer"
	"knight/internal/operator/console"
	"knight/internal/samp/query"
	"knight/internal/text/codepage"
)

const (
	// Tools look for exactly this line.
	wrongPassword = "Invalid RCON password."

	// Each forged address would bring fresh tries, so all strangers also share a
	// budget. It bounds guessing, the refusals sent and the addresses remembered.
	strangersPerSecond, strangersBurst = 2, 30

	// maxWaiting is how many commands wait for a gamemode.
	maxWaiting = 64
)

// Remote is RCON by query: each datagram has the password and one command.
// Its sender has shaken no hands, so the address may be anyone's.
type Remote struct {
	rcon    *Rcon
	enabled bool
	page    *codepage.Page

	// tries are apart from those in the game, which a forger must not use up.
	tries     *throttle.Keyed[netip.Addr]
	strangers *rate.Limiter

	waiting                int
	failureLog, refusalLog *logging.Limiter
	outbox                 outbox
}

// NewRemote returns r's side for queries. background must run while the world is paused.
func NewRemote(r *Rcon, env machine.Env, background *timer.Queue, cfg config.Config) *Remote {
	return &Remote{
		rcon: r, enabled: cfg.Rcon.Query, page: cfg.Server.Codepage,
		tries: newTries(cfg.Rcon.TriesPerMinute), strangers: rate.NewLimiter(strangersPerSecond, strangersBurst),
		failureLog: logging.NewLimiter(0.2, 10), refusalLog: logging.NewLimiter(0.02, 3),
		outbox: outbox{env: env, timers: background, page: cfg.Server.Codepage},
	}
}

// Receive checks the password at once. The command, like all that may run a
// script, waits for its turn in the loop.
func (r *Remote) Receive(at time.Time, from netip.AddrPort, request query.Request) {
	if !r.enabled || r.rcon.settings.InForce().RconPassword == "" {
		return
	}
	addr := from.Addr()
	stranger := !addr.IsLoopback() && !slices.Contains(r.rcon.known, addr)
	switch {
	case stranger && r.strangers.TokensAt(at) < 1:
		r.refuse(at, from, "too many wrong passwords from all sides")
		return
	case !r.tries.Peek(at, addr):
		r.refuse(at, from, "too many wrong passwords from this address")
		return
	}
	tool, password := tool{from, request.Header}, r.page.Decode(request.Password)
	if r.rcon.opens(password) {
		r.rcon.vouchFor(addr)
		// Some tools count the text's terminator in.
		line := strings.TrimRight(r.page.Decode(request.Command), "\x00")
		if !r.later(func() { r.run(tool, password, line) }) {
			r.refuse(at, from, "too many commands are waiting")
		}
		return
	}
	r.tries.Allow(at, addr)
	if stranger {
		r.strangers.AllowN(at, 1)
	}
	if ok, skipped := r.failureLog.Allow(at); ok {
		r.rcon.log.Warn("RCON login failed", "by", tool.name(), logging.Skipped(skipped))
	}
	// The gamemode does not hear of it: many ban the address, which may be a victim's.
	r.outbox.add(tool, wrongPassword)
}

func (r *Remote) later(fn func()) (queued bool) {
	if r.waiting >= maxWaiting {
		return false
	}
	r.waiting++
	r.rcon.timers.After(0, func() {
		r.waiting--
		fn()
	})
	return true
}

func (r *Remote) run(t tool, password, line string) {
	caller := console.Caller{Name: t.name(), Print: func(line string) { r.outbox.add(t, line) }}
	// A command before this one may have changed it.
	if !r.rcon.opens(password) {
		caller.Print(wrongPassword)
		return
	}
	r.rcon.tellAttempt(t.addr.Addr(), password, true)
	if strings.TrimSpace(line) == "" {
		caller.Print("help lists the commands.")
		return
	}
	r.rcon.console.Run(caller, line)
}

// refuse sends nothing, or a flood would be passed on to the address that it forges.
func (r *Remote) refuse(at time.Time, from netip.AddrPort, cause string) {
	if ok, skipped := r.refusalLog.Allow(at); ok {
		r.rcon.log.Warn("RCON query ignored", "address", from, "cause", cause, logging.Skipped(skipped))
	}
}
