// Package check tries a gamemode without running a server: it loads it on a
// simulated network, and reports which custom RPCs it handles.
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"sync/atomic"
	"time"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine/sim"
	"knight/internal/server"
	"knight/internal/world"
)

// patience is virtual time, and well over the limits on a start and a stop.
const patience = time.Minute

// ErrFailed says that the gamemode has errors, which the output explains.
var ErrFailed = errors.New("the check failed")

// Run loads the gamemode that cfg names, and writes the log and its findings to out.
func Run(cfg config.Config, out io.Writer) error {
	var findings report
	err := Load(cfg, out, func(w *world.World) { findings = inspect(w.RPC.Router) })
	fmt.Fprint(out, findings.text)
	if err == nil {
		fmt.Fprintln(out, findings.verdict())
	}
	return err
}

// Load starts the gamemode, lets look see its world, and stops it. Its data
// folder is an empty one that is then deleted, and its log goes to out. Any
// error in the log fails the load; a warning does not.
func Load(cfg config.Config, out io.Writer, look func(*world.World)) (err error) {
	if cfg.Server.DataDir, err = os.MkdirTemp("", "knight-check-"); err != nil {
		return fmt.Errorf("cannot make a data folder for the check: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(cfg.Server.DataDir)) }()
	cfg.Script.Watch = false
	if cfg.Server.Gamemode == "" {
		fmt.Fprintln(out, "No gamemode is set, so this loads the built-in one.")
	}

	log := errorSpotter{logging.New(out, cfg.Log.Level).Handler(), new(atomic.Bool)}
	network := sim.New(1)
	host := network.Host(netip.MustParseAddrPort("192.0.2.1:7777"))
	srv := server.New(host, server.Options{Config: cfg, Log: slog.New(log)})
	if err := srv.World.Secure.Load(cfg.Secure); err != nil {
		return err
	}
	host.Attach(srv)
	await := func(begin func(done func())) bool {
		finished := false
		host.Post(func() { begin(func() { finished = true }) })
		return network.RunUntil(patience, func() bool { return finished })
	}

	started := await(func(done func()) {
		srv.Host.Start(func(err error) {
			if err == nil {
				look(srv.World)
			}
			done()
		})
	})
	if !started || !await(srv.Host.Stop) {
		return errors.New("the gamemode did not finish starting and stopping")
	}
	if log.spotted.Load() {
		return ErrFailed
	}
	return nil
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
