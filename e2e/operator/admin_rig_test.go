package operator

import (
	"bufio"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"knight/internal/admin"
	"knight/internal/admin/inspector"
	"knight/internal/admin/logtail"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
)

const adminToken = "a token that is long enough"

// adminRig is a game in virtual time, with its admin server on a real port.
type adminRig struct {
	*harness.Harness
	t   *testing.T
	url string
}

func startAdmin(t *testing.T, script string) *adminRig {
	return startAdminWithTimeout(t, script, knightd.Timeout)
}

// startAdminWithTimeout sets how long the loop may take to answer, less a second.
func startAdminWithTimeout(t *testing.T, script string, limit time.Duration, options ...harness.Option) *adminRig {
	t.Helper()
	tail := &logtail.Tail{}
	h := harness.New(t, script, append(options, func(s *harness.Setup) {
		s.Config.Admin.Listen, s.Config.Admin.Token, s.Config.Admin.Hosts = "127.0.0.1:0", adminToken, "game.example"
		s.Log = tail.Tee(s.Log, slog.LevelInfo)
	})...)
	timeout := &h.World.Config.Script.Timeout
	usual := *timeout
	*timeout = limit
	server, err := admin.Listen(h.Parts, tail)
	*timeout = usual
	harness.Must(t, err)
	t.Cleanup(func() { _ = server.Close() })
	return &adminRig{h, t, server.URL()}
}

// during keeps the game running while fn waits for it.
func (a *adminRig) during(fn func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		fn()
	}()
	for {
		select {
		case <-done:
			return
		case <-time.After(5 * time.Millisecond):
			a.Net.Run(5 * time.Millisecond)
		}
	}
}

// request takes "METHOD path", and headers as pairs of name and value.
func (a *adminRig) request(route, body string, headers ...string) *http.Request {
	method, path, _ := strings.Cut(route, " /")
	r, err := http.NewRequestWithContext(a.t.Context(), method, a.url+path, strings.NewReader(body))
	harness.Must(a.t, err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	return r
}

type adminAnswer struct {
	status int
	header http.Header
	body   string
}

func doRequest(r *http.Request) adminAnswer {
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return adminAnswer{body: err.Error()}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // what is missing fails the test
	return adminAnswer{response.StatusCode, response.Header, string(body)}
}

func (a *adminRig) expect(r *http.Request, status int, parts ...string) (got adminAnswer) {
	a.t.Helper()
	a.during(func() { got = doRequest(r) })
	if got.status != status {
		a.t.Errorf("%s %s %v: got %d %.300q, want %d", r.Method, r.URL.Path, r.Header, got.status, got.body, status)
	}
	for _, part := range parts {
		if !strings.Contains(got.body, part) {
			a.t.Errorf("%s %s: no %q in\n%s", r.Method, r.URL.Path, part, got.body)
		}
	}
	return got
}

func (a *adminRig) withToken(route, body string) *http.Request {
	return a.request(route, body, "Authorization", "Bearer "+adminToken)
}

// inspect opens the stream, and returns a function that reads its next events.
func (a *adminRig) inspect(query string) (next func(n int) []inspector.Event) {
	var response *http.Response
	var err error
	r := a.withToken("GET /api/rpcs"+query, "")
	a.during(func() { response, err = http.DefaultTransport.RoundTrip(r) })
	harness.Must(a.t, err)
	a.t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(n int) (events []inspector.Event) {
		defer time.AfterFunc(knightd.Timeout, func() { _ = response.Body.Close() }).Stop()
		a.during(func() {
			for len(events) < n && lines.Scan() {
				var e inspector.Event
				if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && json.Unmarshal([]byte(data), &e) == nil {
					events = append(events, e)
				}
			}
		})
		return events
	}
}
