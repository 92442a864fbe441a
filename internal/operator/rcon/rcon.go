// Package rcon lets those who know its password use the console, from the game
// or with a remote tool.
package rcon

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"knight/internal/logging"
	"knight/internal/machine/event"
	"knight/internal/machine/throttle"
	"knight/internal/machine/timer"
	"knight/internal/operator/console"
	"knight/internal/samp/protocol"
	"knight/internal/world/chat"
	"knight/internal/world/player"
	"knight/internal/world/servervars"
)

const maxKnown = 256

// Rcon knows who is an admin.
type Rcon struct {
	// Attempted hears of each password that was checked. success is 0 or 1.
	Attempted event.List[func(ip, password string, success int)]

	settings   *servervars.Vars
	console    *console.Console
	chat       *chat.Chat
	timers     *timer.Queue
	log        *slog.Logger
	tries      *throttle.Keyed[netip.Addr]
	failureLog *logging.Limiter
	// logins has the password that each gave, so that a new one logs him out.
	logins player.Table[string]
	// known are the addresses that gave the right password, the latest last.
	// A flood of strangers' queries cannot lock them out.
	known []netip.Addr
}

// New returns an RCON that allows each address so many wrong passwords a minute.
func New(players *player.Roster, s *servervars.Vars, c *console.Console, box *chat.Chat, timers *timer.Queue, tries int, log *slog.Logger) *Rcon {
	r := &Rcon{
		settings: s, console: c, chat: box, timers: timers, log: log,
		tries: newTries(tries), logins: player.NewLastingTable[string](players), failureLog: logging.NewLimiter(1, 20),
	}
	player.Handle(players, r.command)
	return r
}

func newTries(perMinute int) *throttle.Keyed[netip.Addr] {
	return throttle.NewKeyed[netip.Addr](float64(perMinute)/60, perMinute)
}

func (r *Rcon) vouchFor(addr netip.Addr) {
	r.known = append(slices.DeleteFunc(r.known, func(a netip.Addr) bool { return a == addr }), addr)
	if len(r.known) > maxKnown {
		r.known = slices.Delete(r.known, 0, 1)
	}
}

// opens reports whether this is the password, while there is one.
func (r *Rcon) opens(password string) bool {
	secret := r.settings.InForce().RconPassword
	// Digests have one length, so the time taken tells nothing of the password's.
	given, want := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(secret))
	return subtle.ConstantTimeCompare(given[:], want[:]) == 1 && secret != ""
}

func (r *Rcon) tellAttempt(addr netip.Addr, password string, right bool) {
	success := 0
	if right {
		success = 1
	}
	for fn := range r.Attempted.All() {
		fn(addr.String(), password, success)
	}
}

// IsAdmin reports whether he has logged in with the present password.
func (r *Rcon) IsAdmin(p *player.Player) bool {
	given := *r.logins.Of(p)
	return given != "" && given == r.settings.InForce().RconPassword
}

func (r *Rcon) command(p *player.Player, m *protocol.RconCommand) player.Rejection {
	// Some clients count the text's terminator in.
	line := strings.TrimRight(m.Text, "\x00")
	if strings.ContainsFunc(line, unicode.IsControl) {
		return player.OutOfRange
	}
	caller := console.Caller{Name: fmt.Sprintf("%s (player %d, %s)", p.Name, p.ID, p.Addr().Addr()), Print: func(line string) {
		if !p.Leaving() {
			r.chat.Tell(p, chat.White, line)
		}
	}}
	word, password := console.Cut(line)
	switch login := strings.EqualFold(word, "login"); {
	case r.settings.InForce().RconPassword == "":
		caller.Print("SERVER: RCON is turned off.")
		return player.NotAllowed
	case login && r.IsAdmin(p):
		caller.Print("SERVER: You are logged in already.")
	case login:
		return r.login(p, caller, password)
	case !r.IsAdmin(p):
		caller.Print("SERVER: Log in first, with /rcon login PASSWORD.")
		return player.NotAllowed
	case word == "":
		caller.Print("SERVER: /rcon help lists the commands.")
	default:
		r.console.Run(caller, line)
	}
	return player.Accepted
}

func (r *Rcon) login(p *player.Player, caller console.Caller, password string) player.Rejection {
	now, addr := r.timers.Now(), p.Addr().Addr()
	if !r.tries.Peek(now, addr) {
		caller.Print("SERVER: Too many wrong passwords. Try again in a minute.")
		return player.TooOften
	}
	right := r.opens(password)
	if right {
		r.vouchFor(addr)
		*r.logins.Of(p) = password
		r.log.Info("RCON login", "by", caller.Name)
		caller.Print("SERVER: You are logged in as admin.")
	} else {
		r.tries.Allow(now, addr)
		if ok, skipped := r.failureLog.Allow(now); ok {
			r.log.Warn("RCON login failed", "by", caller.Name, logging.Skipped(skipped))
		}
		caller.Print("SERVER: Bad admin password.")
	}
	r.tellAttempt(addr, password, right)
	return player.Accepted
}
