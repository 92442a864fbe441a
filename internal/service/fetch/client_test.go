package fetch

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	"knight/internal/config"
	"knight/internal/machine/timer"
	"knight/internal/text/weburl"
)

// loop is a machine whose slow work runs on goroutines, as knightd's does. Its
// clock moves only when the test says.
type loop struct {
	now    time.Time
	posted chan func()
}

func (l *loop) Now() time.Time            { return l.now }
func (*loop) Rand() *rand.Rand            { return nil }
func (*loop) Addr() netip.AddrPort        { return netip.AddrPort{} }
func (*loop) Send(netip.AddrPort, []byte) {}
func (l *loop) Go(work func() func())     { go func() { l.Post(work()) }() }
func (l *loop) Post(fn func())            { l.posted <- fn }

func TestSlowSite(t *testing.T) {
	arrived, hungUp := make(chan string, 9), make(chan string, 9)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		arrived <- r.URL.Path
		<-r.Context().Done()
		hungUp <- r.URL.Path
	}))
	defer site.Close()
	env := &loop{time.Unix(1, 0), make(chan func(), 9)}
	timers := timer.NewQueue(env.Now)
	c := New(env, timers, config.HTTP{Timeout: time.Hour, MaxSize: 10, Parallel: 1, Queue: 3, Memory: 1000})
	outcomes := map[string]error{}
	do := func(ctx context.Context, path string) (abort func()) {
		u, _ := weburl.Parse(site.URL+path, nil)
		abort, err := c.Do(ctx, Request{Method: "GET", URL: u}, func(_ Response, err error) { outcomes[path] = err })
		if err != nil {
			t.Fatal(err)
		}
		return abort
	}
	pass := func(d time.Duration) {
		env.now = env.now.Add(d)
		for due := true; due; {
			due = timers.RunOne(env.now)
		}
	}
	await := func(events chan string, want string) {
		for {
			select {
			case fn := <-env.posted:
				fn()
			case got := <-events:
				if got != want {
					t.Fatalf("the site saw %s, want %s", got, want)
				}
				return
			}
		}
	}

	version, end := context.WithCancel(t.Context())
	abortFirst, abortWaiting := do(t.Context(), "/aborted"), do(t.Context(), "/never-sent")
	do(version, "/reloaded")
	do(t.Context(), "/slow")
	await(arrived, "/aborted")
	abortWaiting()
	abortFirst()
	pass(time.Millisecond)
	await(hungUp, "/aborted")
	await(arrived, "/reloaded")
	end()
	await(hungUp, "/reloaded")
	await(arrived, "/slow")
	pass(time.Hour)
	await(hungUp, "/slow")

	for path, want := range map[string]error{"/aborted": errAborted, "/never-sent": errAborted, "/reloaded": context.Canceled, "/slow": ErrTimeout} {
		if !errors.Is(outcomes[path], want) {
			t.Errorf("%s: got %v, want %v", path, outcomes[path], want)
		}
	}
	if c.unfinished != 0 || c.held != 0 {
		t.Errorf("%d requests and %d bytes are still counted", c.unfinished, c.held)
	}
}

// Whatever a site redirects to, the next request goes to the host that was
// checked, with credentials only for the same origin. Nothing is sent.
func FuzzRedirect(f *testing.F) {
	for _, location := range []string{"/a|%2F%zz", "//b.example", `\\b.example\c`, "http://a.example:81/?%", "https://u@a.example", "//[::1]//x"} {
		f.Add(location)
	}
	from, _ := weburl.Parse("https://a.example/hook", nil)
	f.Fuzz(func(t *testing.T, location string) {
		r := Request{Method: "GET", URL: from, Header: http.Header{"Authorization": {"t"}}}
		next, err := r.follow(Response{Status: 302, Header: http.Header{"Location": {location}}}, 0)
		if err != nil {
			return
		}
		if out, err := outgoing(t.Context(), next); err == nil {
			same := out.URL.Scheme == "https" && out.URL.Host == "a.example"
			if out.URL.Host != next.URL.Host() || (out.Header.Get("Authorization") != "") != same {
				t.Errorf("%q leads to %v with %v", location, out.URL, out.Header)
			}
		}
	})
}
