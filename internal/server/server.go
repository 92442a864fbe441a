// Package server puts a world, its engine and its gamemode together as one
// machine, for knightd and for tests alike.
package server

import (
	"io/fs"
	"log/slog"
	"time"

	"knight/engine"
	"knight/gamemodes"
	"knight/internal/config"
	"knight/internal/machine"
	"knight/internal/world"
	"knight/scripting"
)

// A client that has not acked the goodbye by then finds out by its timeout.
const (
	goodbyeLimit = 4 * time.Second
	goodbyePoll  = 10 * time.Millisecond
)

// Options are what a server is made from.
type Options struct {
	Config config.Config
	Log    *slog.Logger
	// Files holds the gamemode that Config names. Nil means the disk.
	Files fs.FS
	// Uptime is what the server's clocks read at its start.
	Uptime time.Duration
}

// Server is a [machine.Machine].
type Server struct {
	*engine.Engine
	World *world.World
	Host  *scripting.Host
}

// New returns a server that lets nobody in before [Server.Start].
func New(env machine.Env, o Options) *Server {
	w := world.New(env, o.Config, o.Log, env.Now().Add(-o.Uptime))
	files, path := o.Files, o.Config.Server.Gamemode
	if path == "" {
		files, path = gamemodes.Files, "default"
	}
	return &Server{Engine: engine.New(w), World: w, Host: scripting.New(w, files, path)}
}

// Start loads the gamemode, and calls done with the error that it has logged, if any.
func (s *Server) Start(done func(error)) {
	s.Host.Start(func(err error) {
		if err == nil {
			s.World.Log.Info("listening", "address", s.World.Env.Addr())
		}
		done(err)
	})
}

// Stop ends the gamemode, tells the clients, and calls done once they know.
func (s *Server) Stop(done func()) {
	w := s.World
	w.Log.Info("stopping")
	s.Host.Stop(func() {
		s.Close()
		deadline := w.Env.Now().Add(goodbyeLimit)
		var wait func()
		wait = func() {
			if s.Connections() == 0 || w.Env.Now().After(deadline) {
				done()
			} else {
				w.Background.After(goodbyePoll, wait)
			}
		}
		wait()
	})
}
