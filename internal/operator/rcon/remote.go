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

	// Each forged address would get fresh tries, so all untrusted addresses also share a budget.
	// It limits guessing, the refusals sent and the addresses remembered.
	untrustedPerSecond, untrustedBurst = 2, 30

	// maxWaiting is how many commands wait for a gamemode.
	maxWaiting = 64
)

// Remote is RCON by query: each datagram has the password and one command. There is no
// handshake, so the source address may be forged.
type Remote struct {
	rcon    *Rcon
	enabled bool
	page    *codepage.Page

	// tries are counted apart from those in the game, so that forged queries cannot use those up.
	tries          *throttle.Keyed[netip.Addr]
	untrustedTries *rate.Limiter

	waiting                int
	failureLog, refusalLog *logging.Limiter
	outbox                 outbox
}

// NewRemote returns the handler of RCON queries for r. background must run while the world is
// paused.
func NewRemote(r *Rcon, env machine.Env, background *timer.Queue, cfg config.Config) *Remote {
	return &Remote{
		rcon: r, enabled: cfg.Rcon.Query, page: cfg.Server.Codepage,
		tries: newTries(cfg.Rcon.TriesPerMinute), untrustedTries: rate.NewLimiter(untrustedPerSecond, untrustedBurst),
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
	untrusted := !addr.IsLoopback() && !slices.Contains(r.rcon.trusted, addr)
	switch {
	case untrusted && r.untrustedTries.TokensAt(at) < 1:
		r.refuse(at, from, "too many wrong passwords from all sides")
		return
	case !r.tries.Peek(at, addr):
		r.refuse(at, from, "too many wrong passwords from this address")
		return
	}
	tool, password := tool{from, request.Header}, r.page.Decode(request.Password)
	if r.rcon.isPassword(password) {
		r.rcon.trust(addr)
		// Some tools include the terminating zero in the text.
		line := strings.TrimRight(r.page.Decode(request.Command), "\x00")
		queued := r.enqueue(func() { r.run(tool, password, line) })
		if !queued {
			r.refuse(at, from, "too many commands are waiting")
		}
		return
	}
	r.tries.Allow(at, addr)
	if untrusted {
		r.untrustedTries.AllowN(at, 1)
	}
	if ok, skipped := r.failureLog.Allow(at); ok {
		r.rcon.log.Warn("RCON login failed", "by", tool.name(), logging.Skipped(skipped))
	}
	// The gamemode is not told, because many would ban the address, which may be forged.
	r.outbox.add(tool, wrongPassword)
}

func (r *Remote) enqueue(fn func()) (queued bool) {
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
	// An earlier command may have changed the password.
	if !r.rcon.isPassword(password) {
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

// refuse only logs. An answer would pass a flood on to the forged address.
func (r *Remote) refuse(at time.Time, from netip.AddrPort, cause string) {
	if ok, skipped := r.refusalLog.Allow(at); ok {
		r.rcon.log.Warn("RCON query ignored", "address", from, "cause", cause, logging.Skipped(skipped))
	}
}
