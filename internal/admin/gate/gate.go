// Package gate decides which requests reach the admin server.
package gate

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"knight/internal/logging"
	"knight/internal/machine/throttle"
)

const (
	triesPerMinute = 10
	maxSessions    = 64
	sessionLife    = 7 * 24 * time.Hour
)

// Verdict is the result of checking a request's credentials.
type Verdict uint8

// The verdicts.
const (
	Missing Verdict = iota
	Wrong
	// Throttled is also given for the right token. Otherwise a guesser would still learn which is right.
	Throttled
	Admitted
)

// Secrets are kept as digests, so that the time of a comparison reveals nothing.
type digest = [sha256.Size]byte

// Gate knows the token and the browsers that have logged in with it. It is
// safe for concurrent use.
type Gate struct {
	token  digest
	cookie string
	now    func() time.Time
	log    *slog.Logger

	mu       sync.Mutex
	tries    *throttle.Keyed[netip.Prefix]
	wrongLog *logging.Limiter
	sessions []session // oldest first
}

type session struct {
	id   digest
	ends time.Time
}

// New returns a gate that keeps its sessions in a cookie of the given name.
func New(token, cookie string, now func() time.Time, log *slog.Logger) *Gate {
	return &Gate{
		token: sha256.Sum256([]byte(token)), cookie: cookie, now: now, log: log,
		tries: throttle.NewKeyed[netip.Prefix](triesPerMinute/60.0, triesPerMinute), wrongLog: logging.NewLimiter(0.1, 5),
	}
}

// Check judges a request by its bearer token, or else by its session.
func (g *Gate) Check(r *http.Request) Verdict {
	if token, given := bearer(r); given {
		return g.try(r, token)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if slices.ContainsFunc(g.sessions, g.presented(r)) {
		return Admitted
	}
	return Missing
}

// StillAdmits reports whether an admitted request may continue, which it may until its session ends.
func (g *Gate) StillAdmits(r *http.Request) bool {
	_, given := bearer(r)
	return given || g.Check(r) == Admitted
}

func bearer(r *http.Request) (token string, given bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return token, strings.EqualFold(scheme, "Bearer")
}

// Login starts a session if the token is right.
func (g *Gate) Login(w http.ResponseWriter, r *http.Request, token string) Verdict {
	if verdict := g.try(r, token); verdict != Admitted {
		return verdict
	}
	id := rand.Text()
	g.mu.Lock()
	if len(g.sessions) == maxSessions {
		g.sessions = slices.Delete(g.sessions, 0, 1)
	}
	g.sessions = append(g.sessions, session{sha256.Sum256([]byte(id)), g.now().Add(sessionLife)})
	g.mu.Unlock()
	g.setCookie(w, r, id, int(sessionLife.Seconds()))
	g.log.Info("admin login", "address", r.RemoteAddr)
	return Admitted
}

// Logout ends the request's session.
func (g *Gate) Logout(w http.ResponseWriter, r *http.Request) {
	g.mu.Lock()
	g.sessions = slices.DeleteFunc(g.sessions, g.presented(r))
	g.mu.Unlock()
	g.setCookie(w, r, "", -1)
}

func (g *Gate) presented(r *http.Request) func(session) bool {
	cookie, err := r.Cookie(g.cookie)
	if err != nil {
		return func(session) bool { return false }
	}
	id, now := sha256.Sum256([]byte(cookie.Value)), g.now()
	return func(s session) bool { return s.id == id && now.Before(s.ends) }
}

func (g *Gate) setCookie(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: g.cookie, Value: value, MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: strings.HasPrefix(r.Header.Get("Origin"), "https:"), // behind a proxy with TLS
	})
}

func (g *Gate) try(r *http.Request, token string) Verdict {
	given, from := sha256.Sum256([]byte(strings.TrimSpace(token))), network(r.RemoteAddr)
	g.mu.Lock()
	defer g.mu.Unlock()
	now := g.now()
	if !g.tries.Peek(now, from) {
		return Throttled
	}
	if subtle.ConstantTimeCompare(given[:], g.token[:]) == 1 {
		return Admitted
	}
	g.tries.Allow(now, from)
	ok, skipped := g.wrongLog.Allow(now)
	if ok {
		g.log.Warn("wrong admin token", "address", r.RemoteAddr, logging.Skipped(skipped))
	}
	return Wrong
}

// network returns what one client controls: an IPv4 address, or an IPv6 /64.
func network(remote string) netip.Prefix {
	from, _ := netip.ParseAddrPort(remote) // remotes that do not parse share one limit
	addr := from.Addr().Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), 64))
	return prefix
}
