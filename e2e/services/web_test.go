package services

import (
	"compress/gzip"
	"compress/zlib"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/internal/service/fetch"
)

func siteHandler(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	switch page, _, _ := strings.Cut(r.URL.Path[1:], "/"); page {
	case "echo":
		body, _ := io.ReadAll(r.Body)
		seen := fmt.Sprintf("%s %s %s", r.Method, r.RequestURI, body)
		for _, name := range []string{"Accept", "Authorization", "Content-Length", "Content-Type", "Cookie", "Referer", "X-Note"} {
			if values := r.Header[name]; values != nil {
				seen += fmt.Sprintf(" %s=%+q", name, values)
			}
		}
		_ = json.NewEncoder(w).Encode(seen)
	case "status":
		status, _ := strconv.Atoi(query.Get("status"))
		w.Header()["Location"] = query["to"]
		w.WriteHeader(status)
		fmt.Fprint(w, "a page")
	case "hops":
		if left, _ := strconv.Atoi(query.Get("left")); left > 0 {
			http.Redirect(w, r, fmt.Sprint("/hops?left=", left-1), http.StatusFound)
		}
	case "packed":
		w.Header().Set("Content-Encoding", query.Get("as"))
		var packer io.WriteCloser = gzip.NewWriter(w)
		if query.Get("as") == "deflate" {
			packer = zlib.NewWriter(w)
		}
		size, _ := strconv.Atoi(query.Get("size"))
		fmt.Fprintf(packer, "%*s", size, "unpacked")
		packer.Close()
	case "odd":
		w.Header()["X-Twice"], w.Header()["Set-Cookie"] = []string{"1", "\xe9"}, []string{"a=1", "b=2"}
		fmt.Fprint(w, "\uFEFFé\xff")
	case "cut":
		w.Header().Set("Content-Length", "100")
		fmt.Fprint(w, "short")
	case "endless":
		for r.Context().Err() == nil {
			fmt.Fprintf(w, "%4096s", "")
		}
	case "parrot", "upgrade":
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		if page == "parrot" {
			fmt.Fprintf(conn, "GET %s HTTP/1.1\r\n\r\n", r.RequestURI)
		} else {
			fmt.Fprint(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n")
		}
	}
}

func serveSite(t *testing.T) string {
	site := httptest.NewServer(http.HandlerFunc(siteHandler))
	t.Cleanup(site.Close)
	return site.URL
}

// newOnlineServer starts a server whose fetch is real, for the sites that the test serves.
func newOnlineServer(t *testing.T, script string, options ...harness.Option) *harness.Harness {
	h := harness.New(t, script, options...)
	h.Services.HTTP.StandIn = nil
	return h
}

// testdata/web.txt is what Node.js 20 printed.
func TestWebGlobalsActAsInNode(t *testing.T) {
	t.Parallel()
	script, call := testfile.Read(t, "testdata/web.js"), fmt.Sprintf("survey(%q, %q)", serveSite(t), serveSite(t))
	compare := func(t *testing.T, answer string) {
		var got []string
		if err := json.Unmarshal([]byte(answer), &got); err != nil {
			t.Fatal(answer)
		}
		want := strings.Split(strings.TrimSpace(testfile.Read(t, "testdata/web.txt")), "\n")
		if len(got) != len(want) {
			t.Fatalf("%d cases ran, and %d are recorded", len(got), len(want))
		}
		for i := range got {
			if got[i] != want[i] {
				t.Errorf("\n got %s\nwant %s", got[i], want[i])
			}
		}
	}
	t.Run("node", func(t *testing.T) {
		if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") != "true" {
			t.Skip("this needs Node.js")
		}
		out, err := exec.Command("node", "-e", script+call+".then((lines) => console.log(JSON.stringify(lines)))").Output()
		harness.Must(t, err)
		compare(t, string(out))
	})
	t.Run("knight", func(t *testing.T) {
		h := newOnlineServer(t, script)
		// The answer is too long for a line of the log.
		expectOutcomes(t, h, `Files.write("answer", JSON.stringify(await `+call+`))`, "undefined")
		compare(t, testfile.Read(t, h.World.Config.Server.DataDir+"/files/answer"))
	})
}

func TestFetchNamesTheCauseAndNoSecret(t *testing.T) {
	t.Parallel()
	base := serveSite(t)
	untrusted := httptest.NewUnstartedServer(http.HandlerFunc(siteHandler))
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	h := newOnlineServer(t, fmt.Sprintf("globalThis.base = %q;", base), func(s *harness.Setup) {
		s.Config.HTTP.MaxSize, s.Config.HTTP.Memory = 1000, 5000
	})
	failed := "TypeError: fetch: " + base + ": "
	expectOutcomes(t, h,
		`(await (await fetch(base + "/packed?as=gzip&size=1000")).bytes()).length`, "1000",
		`fetch(base + "/packed/secret?as=gzip&size=1001")`, failed+"the response is larger than 1000 bytes (http.max_size)",
		`fetch(base + "/endless/secret")`, failed+"the response is larger than 1000 bytes (http.max_size)",
		`fetch(base + "/packed/secret?as=br")`, failed+"the response is compressed with br; only gzip and deflate are read",
		`fetch(base + "/cut/secret")`, failed+"the connection was closed before the response was complete",
		`fetch(base + "/parrot/secret")`, failed+"the answer is not well-formed HTTP",
		`fetch(base + "/upgrade/secret")`, failed+"it answered with status 101",
		`fetch(base + "/hops/secret?left=30")`, failed+"it redirects more than 20 times",
		fmt.Sprintf(`fetch("%s/secret")`, untrusted.URL), "TypeError: fetch: "+untrusted.URL+": tls: failed to verify certificate…",
		`(await fetch(base + "/echo/a|%2F%")).json()`, `"GET /echo/a%7C%2F%25 …`,
		`fetch("no-scheme/secret")`, "TypeError: Invalid URL: it must start with a scheme, such as https",
		`fetch("x-none:/secret")`, "TypeError: fetch: the URL must start with http:// or https://",
		`fetch(base + "/" + "x".repeat(16384))`, "TypeError: Invalid URL: it has 164…",
		`fetch(base, { method: "POST", body: { a: 1 } })`, "TypeError: the body must be text, bytes or URLSearchParams; use JSON.stringify(body)",
		`fetch(base, { method: "POST", body: "x".repeat(5000) })`, "TypeError: fetch: the unfinished requests would hold more than 5000 bytes (http.memory)",
	)
}

func TestFetchThatIsNeverAnswered(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "const hook = 'https://hooks.example/secret';\nglobalThis.ask = (init) => fetch(hook, init);", func(s *harness.Setup) {
		s.Config.HTTP.Parallel, s.Config.HTTP.Queue, s.Config.HTTP.Timeout = 1, 1, time.Second
	})
	expectOutcomes(t, h, `ask()`, "TypeError: fetch: https://hooks.example: knightd test has no network…")

	h.Services.HTTP.StandIn = func(fetch.Request, func(fetch.Response, error)) {}
	const timedOut = "fetch: https://hooks.example: timed out after 1s (http.timeout)"
	expectOutcomes(t, h,
		`ask({ signal: AbortSignal.timeout(100) })`, "TimeoutError: The operation was aborted due to timeout",
		`(await Promise.allSettled([ask(), ask(), ask()])).map((r) => r.reason.message)`,
		fmt.Sprintf(`[%q,%[1]q,"fetch: too many requests are waiting: the limit is 1 (http.queue)"]`, timedOut),
	)
	h.AllowErrors()
	h.Eval("ask()")
	h.Net.Run(2 * time.Second)
	h.ExpectLogged(1, "main.js:2", "unhandled rejection: TimeoutError: "+timedOut)
	h.ExpectLogged(0, "secret")
}

func TestWebGlobalsCanBeReplaced(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `
		const fetch = 1, Password = 2, Files = 3;
		class Request {}
		globalThis.Headers = "mine";
		globalThis.own = [fetch, Password, Files, new Request()];`)
	h.Expect(`[own, Headers, typeof Object.getOwnPropertyDescriptor(globalThis, "URL").get]`, `[[1,2,3,{}],"mine","function"]`)
	h.Expect(`[new Response("").headers.get("content-type"), Headers]`, `["text/plain;charset=UTF-8","mine"]`)
}

func TestCheckAnswersAFetchAsASiteThatIsDown(t *testing.T) {
	out, err := project.Check(t, project.Enter(t, `
system.start(() => { fetch("https://hooks.example/secret", { method: "POST" }); });
console.log("status", (await fetch("https://hooks.example/secret")).status);`))
	if err != nil || strings.Count(out, "no network") != 1 || strings.Contains(out, "secret") {
		t.Errorf("%v\n%s", err, out)
	}
	harness.Contains(t, out, "INF status 503")
}
