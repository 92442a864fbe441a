package operator

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/knightd"
)

const formType = "application/x-www-form-urlencoded"

func (a *adminRig) loginWith(token string, headers ...string) *http.Request {
	return a.request("POST /login", "token="+url.QueryEscape(token), append(headers, "Content-Type", formType)...)
}

func TestAdminNeedsTheToken(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, "")
	a.expect(a.request("GET /healthz", ""), 200, "ok")
	for _, route := range []string{
		"GET /metrics", "GET /api/state", "GET /api/rpcs", "POST /api/rpcs", "POST /api/console", "POST /logout", "GET /nothing",
		"POST /page/kick", "POST /page/ban", "POST /page/watches", "GET /page/watches/1", "DELETE /page/watches/1",
		"GET /debug/pprof/", "GET /debug/pprof/heap", "GET /debug/pprof/profile", "GET /static/main.js", "GET /static/index.html",
		"GET /static/login.js/main.js", "GET /static/login.js%2fmain.js", "GET /metrics?token=" + url.QueryEscape(adminToken),
	} {
		a.expect(a.request(route, `{"line":"exit"}`), 401, "needs admin.token")
	}
	form := a.expect(a.request("GET /", ""), 401, "Log in")
	if policy := form.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the content policy is %q", policy)
	}
	a.expect(a.withToken("GET /", ""), 200, "RPC inspector")
	a.expect(a.withToken("GET /debug/pprof/goroutine?debug=1", ""), 200, "goroutine profile")

	login := func() string {
		set := a.expect(a.loginWith(adminToken), 204).header.Get("Set-Cookie")
		if !strings.Contains(set, "HttpOnly") || !strings.Contains(set, "SameSite=Strict") {
			t.Errorf("the cookie is %q", set)
		}
		cookie, _, _ := strings.Cut(set, ";")
		return cookie
	}
	first, second := login(), login()
	a.expect(a.request("GET /metrics", "", "Cookie", first), 200)
	a.expect(a.request("GET /metrics", "", "Cookie", first+"x"), 401)
	a.expect(a.request("POST /logout", "", "Cookie", first), 200)
	a.expect(a.request("GET /metrics", "", "Cookie", first), 401)
	a.expect(a.request("GET /metrics", "", "Cookie", second), 200)

	// Wrong bearer tokens and wrong logins count against one limit. Open sessions keep working.
	for range 5 {
		a.expect(a.loginWith("guess"), 401, "not the token")
		a.expect(a.request("GET /metrics", "", "Authorization", "Bearer guess"), 401, "not the token")
	}
	if got := doRequest(a.withToken("GET /", "")); got.status != 429 {
		t.Errorf("after ten guesses the token got %d", got.status)
	}
	a.expect(a.request("GET /metrics", "", "Cookie", second), 200)
	a.Net.Run(time.Minute)
	a.expect(a.withToken("GET /metrics", ""), 200)
	if log := a.Log(); !strings.Contains(log, "wrong admin token") || strings.Contains(log, "guess") || strings.Contains(log, adminToken) {
		t.Error("the log should tell of wrong tokens, and show none")
	}
}

func TestAdminRefusesOtherSites(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, "")
	with := func(route string, headers ...string) *http.Request {
		return a.request(route, `{"line":"help"}`, append(headers, "Authorization", "Bearer "+adminToken)...)
	}
	for host, status := range map[string]int{
		"localhost:1": 200, "[::1]:1": 200, "192.0.2.1": 200, "Game.Example.:1": 200,
		"other.example": 403, "127.0.0.1.other.example": 403, "localhost.other.example:1": 403, ".": 403,
	} {
		a.expect(with("GET /metrics", "Host", host), status)
	}
	for _, route := range []string{"POST /api/console", "GET /api/state", "GET /debug/pprof/heap"} {
		a.expect(with(route, "Sec-Fetch-Site", "same-origin"), 200)
		a.expect(with(route, "Origin", strings.TrimSuffix(a.url, "/")), 200)
		a.expect(with(route, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"), 403)
		a.expect(with(route, "Sec-Fetch-Site", "same-site"), 403) // another port of this machine
		a.expect(with(route, "Origin", "http://127.0.0.1:1"), 403)
		a.expect(with(route, "Origin", "null"), 403)
	}
	a.expect(with("GET /", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"), 200)
	a.expect(with("GET /", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "iframe"), 403)
	for range 12 { // and these use up no tries
		a.expect(a.loginWith("guess", "Origin", "http://other.example"), 403)
	}
	a.expect(a.loginWith(adminToken), 204)
}

func TestAdminHealthFailsWhileTheLoopIsStuck(t *testing.T) {
	t.Parallel()
	a := startAdminWithTimeout(t, "", 0)
	answers := make(chan adminAnswer)
	requests := []*http.Request{a.withToken("POST /api/console", `{"line":"say late"}`)}
	for range 20 {
		requests = append(requests, a.request("GET /healthz", ""))
	}
	for _, r := range requests { // nothing runs the game meanwhile
		go func() { answers <- doRequest(r) }()
	}
	for range requests {
		if got := <-answers; got.status != 503 || !strings.Contains(got.body, "loop does not answer") {
			t.Errorf("got %d %q", got.status, got.body)
		}
	}
	health, deadline := a.request("GET /healthz", ""), time.Now().Add(knightd.Timeout)
	a.during(func() {
		for doRequest(health).status != 200 {
			if time.Now().After(deadline) {
				t.Error("the health check never recovered")
				return
			}
		}
	})
	if strings.Contains(a.Log(), "say late") {
		t.Error("a command ran after its caller was told that it had not")
	}
}
