package announce

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"knight/internal/config"
	"knight/internal/machine/sim"
	"knight/internal/machine/timer"
)

// rig is a server in virtual time and a stand-in for the list, on loopback.
type rig struct {
	net    *sim.Network
	timers *timer.Queue
	list   *httptest.Server
	log    bytes.Buffer

	mu       sync.Mutex
	requests []string
}

func (*rig) Receive(time.Time, netip.AddrPort, []byte) {}

func (r *rig) Step(now time.Time) time.Time {
	for r.timers.RunOne(now) {
	}
	return r.timers.Next()
}

// newRig returns a rig whose list refuses the given number of requests first.
func newRig(t *testing.T, refusals int, change func(*config.Config)) *rig {
	r := &rig{net: sim.New(1)}
	epoch := r.net.Now()
	r.list = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.requests = append(r.requests, fmt.Sprint(r.net.Now().Sub(epoch).Round(time.Second), " ", request.Method, " ", request.URL.Path))
		if len(r.requests) <= refusals {
			http.Error(w, "no\nanswer"+strings.Repeat("!", 9000), http.StatusNotAcceptable)
		}
	}))
	t.Cleanup(r.list.Close)

	cfg := config.Default()
	cfg.Browser.AnnounceURL = r.list.URL + "/announce/{port}?key=hunter2"
	change(&cfg)
	host := r.net.Host(netip.MustParseAddrPort("192.0.2.1:7777"))
	r.timers = timer.NewQueue(host.Now)
	host.Attach(r)
	host.Post(func() { Start(host, r.timers, cfg, slog.New(slog.NewTextHandler(&r.log, nil))) })
	return r
}

func (r *rig) expect(t *testing.T, span time.Duration, want ...string) {
	t.Helper()
	r.net.Run(span)
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.requests, want) {
		t.Errorf("the list got %q, want %q", r.requests, want)
	}
	if log := r.log.String(); strings.Contains(log, "hunter2") || len(log) > 3000 {
		t.Errorf("the log has the key, or all of a body:\n%s", log)
	}
}

func on(c *config.Config) { c.Browser.Announce = true }

func TestOffByDefault(t *testing.T) {
	newRig(t, 0, func(*config.Config) {}).expect(t, 24*time.Hour)
}

func TestAnnouncesThePortThatPlayersDial(t *testing.T) {
	newRig(t, 0, on).expect(t, time.Hour, "0s GET /announce/7777")
	newRig(t, 0, func(c *config.Config) {
		on(c)
		c.Server.PublicPort = 9000
	}).expect(t, time.Hour, "0s GET /announce/9000")
}

func TestRetriesAndRenews(t *testing.T) {
	r := newRig(t, 3, on)
	const get = " GET /announce/7777"
	r.expect(t, 7*time.Hour, "0s"+get, "1m0s"+get, "3m0s"+get, "7m0s"+get, "6h7m0s"+get)
	if log := r.log.String(); strings.Count(log, "status 406: no answer") != 3 || strings.Count(log, "msg=announced") != 2 {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestAListThatHangsUp(t *testing.T) {
	broken := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer broken.Close()
	r := newRig(t, 0, func(c *config.Config) {
		on(c)
		c.Browser.AnnounceURL = broken.URL + "/?key=hunter2"
	})
	r.expect(t, 90*time.Second)
	if log := r.log.String(); strings.Count(log, "cannot announce") != 2 {
		t.Errorf("the log is:\n%s", log)
	}
}
