package gate

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"
)

func TestSessionsEnd(t *testing.T) {
	now := time.Unix(0, 0)
	g := New("token", "session", func() time.Time { return now }, slog.New(slog.DiscardHandler))
	var browsers []*http.Request
	for range maxSessions + 1 {
		w, r := httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil)
		g.Login(w, r, "token")
		r.AddCookie(w.Result().Cookies()[0])
		browsers = append(browsers, r)
	}
	if g.Check(browsers[0]) != Missing || g.Check(browsers[1]) != Admitted {
		t.Error("the oldest session, and no other, should have made room")
	}
	now = now.Add(sessionLife)
	if g.Check(browsers[1]) != Missing {
		t.Error("a session outlived its time")
	}
}

func TestGuessesCountByNetwork(t *testing.T) {
	g := New("token", "session", func() time.Time { return time.Unix(1, 0) }, slog.New(slog.DiscardHandler))
	for range triesPerMinute {
		g.try(&http.Request{RemoteAddr: "[2001:db8::1]:1"}, "guess")
		g.try(&http.Request{RemoteAddr: "192.0.2.1:1"}, "guess")
	}
	for from, want := range map[string]Verdict{
		"[2001:db8::2]:2": Throttled, "[2001:db8:0:1::1]:1": Admitted, "[::ffff:192.0.2.1]:2": Throttled, "192.0.2.2:1": Admitted,
	} {
		if got := g.try(&http.Request{RemoteAddr: from}, "token"); got != want {
			t.Errorf("%s: got %d, want %d", from, got, want)
		}
	}
}

func FuzzKnownHost(f *testing.F) {
	for _, seed := range []string{"localhost:1", "[::1]:1", "127.0.0.1.other.example", "", "."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, host string) {
		name := strings.NewReplacer(":", "", "[", "", "]", "").Replace(host) + ".example"
		if _, err := netip.ParseAddr(name); KnownHost(name, []string{""}) && err != nil {
			t.Errorf("%q is known", name)
		}
		KnownHost(host, nil)
	})
}
