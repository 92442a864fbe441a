// Package admin is the HTTP server for operators: health, metrics, profiles and a page.
// Requests run on their own goroutines and only take copies from the loop, so the loop never
// waits for a viewer.
package admin

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"knight/internal/admin/gate"
	"knight/internal/admin/inspector"
	"knight/internal/admin/logtail"
	"knight/internal/admin/metrics"
	"knight/internal/parts"
	"knight/internal/world"
)

const (
	maxConnections = 256
	// sendTime is how long a viewer may take to receive one answer or batch.
	sendTime = 15 * time.Second
	// shortToken is the length below which a token gets a warning.
	shortToken = 16
)

// Server is the admin server of one world.
type Server struct {
	parts     parts.Parts
	world     *world.World
	tail      *logtail.Tail
	gate      *gate.Gate
	hosts     []string
	loop      *loop
	metrics   *metrics.Source
	inspector *inspector.Inspector
	liveness  *recent[struct{}]
	state     *recent[*state]
	// watches belong to open pages, by id. Only the loop uses them.
	watches   map[string]*pageWatch
	lastWatch int

	http  *http.Server
	addr  netip.AddrPort
	token string
	// tokenFile is empty unless a generated token has been saved.
	tokenFile string
}

// Listen serves the world's admin.listen, with tail as the log to show. Call it
// before the loop runs, or on it.
func Listen(p parts.Parts, tail *logtail.Tail) (*Server, error) {
	w := p.World
	cfg := w.Config.Admin
	listener, err := net.Listen("tcp", cfg.Listen)
	if err != nil {
		return nil, err
	}
	s := &Server{
		parts: p, world: w, tail: tail, hosts: strings.Split(cfg.Hosts, ","), token: cmp.Or(cfg.Token, rand.Text()),
		addr:    listener.Addr().(*net.TCPAddr).AddrPort(),
		loop:    &loop{env: w.Env, timeout: w.Config.Script.Timeout + time.Second, slots: make(chan struct{}, maxPosted)},
		metrics: metrics.New(p), inspector: inspector.New(p), watches: map[string]*pageWatch{},
	}
	w.Secrets.KeepAlways(s.token) // a generated token is in no setting
	// The cookie's name has the port, because browsers share cookies between the ports of a host.
	s.gate = gate.New(s.token, fmt.Sprint("knight_session_", s.addr.Port()), w.Env.Now, w.Log)
	s.liveness = newRecent(s.loop, 50*time.Millisecond, func() struct{} { return struct{}{} })
	s.state = newRecent(s.loop, 250*time.Millisecond, s.readState)
	s.http = &http.Server{
		Handler: s.routes(), ConnState: limitConnections(), MaxHeaderBytes: 32 << 10,
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: sendTime, WriteTimeout: sendTime, IdleTimeout: time.Minute,
		ErrorLog: slog.NewLogLogger(w.Log.Handler(), slog.LevelWarn),
	}
	go s.http.Serve(listener) //nolint:errcheck // it retries what can be retried, and otherwise ends with Close

	w.Log.Info("admin server", "url", s.URL())
	if len(s.token) < shortToken {
		w.Log.Warn(fmt.Sprintf("admin.token is easy to guess; give it %d characters or more", shortToken))
	}
	return s, nil
}

// URL is where a browser on this machine finds the page.
func (s *Server) URL() string {
	addr := s.addr
	if addr.Addr().IsUnspecified() {
		addr = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), addr.Port())
	}
	return fmt.Sprintf("http://%v/", addr)
}

// Close ends all requests, and removes the token's file.
func (s *Server) Close() error {
	err := s.http.Close()
	if s.tokenFile != "" {
		err = errors.Join(err, os.Remove(s.tokenFile))
	}
	return err
}

func limitConnections() func(net.Conn, http.ConnState) {
	var open atomic.Int32
	return func(c net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			if open.Add(1) > maxConnections {
				c.Close()
			}
		case http.StateClosed:
			open.Add(-1)
		}
	}
}
