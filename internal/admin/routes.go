package admin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/pprof"
	"strings"

	"knight/internal/admin/gate"
	"knight/internal/admin/metrics"
	"knight/internal/admin/page"
	"knight/internal/modchan/schema"
)

// maxBody has room for the largest payload, as hex with spaces.
const maxBody = 256 << 10

// With trusted types and no policy, the page cannot turn text into markup at all.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

func (s *Server) routes() http.Handler {
	private := http.NewServeMux()
	private.Handle("GET /{$}", page.File("index.html", http.StatusOK))
	private.Handle("GET /static/", page.Static())
	private.HandleFunc("GET /metrics", s.serveMetrics)
	private.HandleFunc("GET /api/state", s.serveState)
	private.HandleFunc("GET /api/rpcs", s.streamRPCs)
	private.HandleFunc("POST /api/rpcs", s.sendRPC)
	private.HandleFunc("POST /api/console", s.runCommand)
	private.HandleFunc("POST /page/watches", s.openWatch)
	private.HandleFunc("GET /page/watches/{id}", s.readWatch)
	private.HandleFunc("DELETE /page/watches/{id}", s.closeWatch)
	private.HandleFunc("POST /page/kick", s.removeBy(kick))
	private.HandleFunc("POST /page/ban", s.removeBy(ban))
	private.HandleFunc("POST /logout", s.gate.Logout)
	private.HandleFunc("GET /debug/pprof/", pprof.Index)
	private.HandleFunc("GET /debug/pprof/cmdline", pprof.Cmdline)
	private.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	private.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	private.HandleFunc("POST /debug/pprof/symbol", pprof.Symbol)
	private.HandleFunc("GET /debug/pprof/symbol", pprof.Symbol)

	public := http.NewServeMux()
	public.Handle("/", s.admitted(private))
	public.HandleFunc("POST /login", s.login)
	for _, name := range page.LoginFiles {
		public.Handle("GET /static/"+name, page.Static())
	}

	all := http.NewServeMux()
	all.Handle("/", s.ownOrigin(public))
	all.HandleFunc("GET /healthz", s.serveHealth)
	return http.MaxBytesHandler(guarded(all), maxBody)
}

func guarded(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	}
}

// ownOrigin runs before a token is tried, so that another site's page cannot use up the tries.
func (s *Server) ownOrigin(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !gate.KnownHost(r.Host, s.hosts):
			http.Error(w, fmt.Sprintf("%q is not among the names in admin.hosts", r.Host), http.StatusForbidden)
		case gate.CrossSite(r):
			http.Error(w, "requests from other sites are refused", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	}
}

func (s *Server) admitted(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch verdict := s.gate.Check(r); {
		case verdict == gate.Admitted:
			next.ServeHTTP(w, r)
		case verdict == gate.Missing && r.URL.Path == "/":
			w.Header().Set("WWW-Authenticate", "Bearer")
			page.File("login.html", http.StatusUnauthorized).ServeHTTP(w, r)
		default:
			refuse(w, verdict)
		}
	}
}

func (s *Server) login(w http.ResponseWriter, r *http.Request) {
	if verdict := s.gate.Login(w, r, r.PostFormValue("token")); verdict != gate.Admitted {
		refuse(w, verdict)
	} else {
		w.WriteHeader(http.StatusNoContent)
	}
}

func refuse(w http.ResponseWriter, verdict gate.Verdict) {
	if verdict == gate.Throttled {
		w.Header().Set("Retry-After", "60")
		http.Error(w, "too many wrong tokens from this address; wait a minute", http.StatusTooManyRequests)
		return
	}
	why := "this needs admin.token, in the header Authorization: Bearer TOKEN"
	if verdict == gate.Wrong {
		why = "that is not the token"
	}
	w.Header().Set("WWW-Authenticate", "Bearer")
	http.Error(w, why, http.StatusUnauthorized)
}

func (s *Server) serveHealth(w http.ResponseWriter, r *http.Request) {
	if _, err := s.liveness.get(r.Context()); available(w, err) {
		fmt.Fprintln(w, "ok")
	}
}

func (s *Server) serveMetrics(w http.ResponseWriter, r *http.Request) {
	var reading *metrics.Reading
	if available(w, s.loop.run(r.Context(), func() { reading = s.metrics.Read() })) {
		w.Header().Set("Content-Type", metrics.ContentType)
		_, _ = w.Write(reading.Text(s.world.Epoch)) // it fails only if the scraper has gone
	}
}

// available reports whether the loop answered. If not, it sends the error response.
func available(w http.ResponseWriter, err error) bool {
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
	return err == nil
}

// readJSON decodes the body into v. If that fails, it sends the error response.
func readJSON(w http.ResponseWriter, r *http.Request, v any) bool {
	text, err := io.ReadAll(r.Body)
	if err == nil {
		err = decodeStrictly(text, v)
	}
	if _, long := errors.AsType[*http.MaxBytesError](err); long {
		http.Error(w, fmt.Sprintf("a body may have %d KiB at most", maxBody>>10), http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, "the body is not the JSON that this takes: "+err.Error(), http.StatusBadRequest)
	}
	return err == nil
}

// decodeStrictly refuses the mistakes that [json.Unmarshal] ignores.
func decodeStrictly(text []byte, v any) error {
	body := json.NewDecoder(bytes.NewReader(text))
	body.DisallowUnknownFields()
	if err := body.Decode(v); err != nil {
		return err
	}
	tree, err := schema.ParseJSON(string(text))
	if err != nil {
		return errors.New("more follows the first object")
	}
	members, _ := tree.(schema.Object)
	seen := map[string]bool{}
	for _, m := range members {
		name := strings.ToLower(m.Name)
		if seen[name] {
			return fmt.Errorf("%q is given twice", name)
		}
		seen[name] = true
	}
	return nil
}

func writeJSON(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) // it fails only if the viewer has gone
}
