// Package check tries a gamemode without running a server: it loads it on a
// simulated network, and reports which custom RPCs it handles.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine/sim"
	"knight/internal/parts"
	"knight/internal/server"
	"knight/internal/server/simulated"
	"knight/internal/service/fetch"
	"knight/internal/text/weburl"
)

// ErrFailed says that the gamemode has errors, which the output explains.
var ErrFailed = errors.New("the check failed")

// Run loads the gamemode that cfg names, and writes the log and its findings to out.
func Run(cfg config.Config, addons server.Addons, out io.Writer) error {
	var findings report
	err := Load(cfg, addons, out, func(p parts.Parts) { findings = inspect(p) })
	fmt.Fprint(out, findings.text)
	if err == nil {
		fmt.Fprintln(out, findings.verdict())
	}
	return err
}

// Load starts the gamemode, calls look, and stops it. The data folder is a temporary one, and
// the log goes to out. Any error in the log fails the load; a warning does not.
func Load(cfg config.Config, addons server.Addons, out io.Writer, look func(parts.Parts)) (err error) {
	if cfg.Server.Gamemode == "" {
		fmt.Fprintln(out, "No gamemode is set, so this loads the built-in one.")
	}

	log := errorSpotter{logging.New(out, cfg.Log.Level).Handler(), new(atomic.Bool)}
	srv, err := simulated.Throwaway(sim.New(1), server.Options{Config: cfg, Addons: addons, Log: slog.New(log)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, srv.Discard()) }()
	srv.Services.HTTP.StandIn = unavailable(srv.World.Log)
	if err := srv.Mods.Secure.Load(cfg.Secure); err != nil {
		return err
	}
	err = srv.Await(func(done func(error)) {
		srv.Host.Start(func(logged error) {
			if logged == nil {
				look(srv.Parts)
			}
			done(nil)
		})
	})
	if err := errors.Join(err, srv.AwaitStop(srv.Host.Stop)); err != nil {
		return err
	}
	if log.spotted.Load() {
		return ErrFailed
	}
	return nil
}

// unavailable answers a fetch like a site that is down. A rejection would fail every gamemode
// that posts to a webhook as it starts.
func unavailable(log *slog.Logger) fetch.StandIn {
	var warned sync.Once
	return func(r fetch.Request, answer func(fetch.Response, error)) {
		warned.Do(func() {
			log.Warn("there is no network here, so each fetch gets status 503 with no body", "first", weburl.Origin(r.URL))
		})
		const status = http.StatusServiceUnavailable
		answer(fetch.Response{Status: status, StatusText: http.StatusText(status)}, nil)
	}
}

// errorSpotter notices the errors that do not stop a load, such as a rejected promise.
type errorSpotter struct {
	slog.Handler
	spotted *atomic.Bool
}

func (s errorSpotter) Handle(ctx context.Context, r slog.Record) error {
	if r.Level >= slog.LevelError {
		s.spotted.Store(true)
	}
	return s.Handler.Handle(ctx, r)
}

func (s errorSpotter) WithAttrs(attrs []slog.Attr) slog.Handler {
	return errorSpotter{s.Handler.WithAttrs(attrs), s.spotted}
}
