package knight

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"os"

	"knight/internal/config"
	"knight/internal/server"
	"knight/internal/tool/serve"
)

// Config says where a server's settings come from, and where its log goes.
type Config struct {
	// File is the settings file. "" means ./config.toml, if there is one.
	File string
	// Env holds KNIGHT_ variables, which beat the file. Pass os.Environ() to do as knightd does.
	Env []string
	// Settings beat both. They have names such as "server.port".
	Settings map[string]string
	// Log gets what knightd prints. Nil means standard output.
	Log io.Writer
}

// Server is a running server. Any goroutine may call its methods.
type Server struct {
	Sender

	running *serve.Server
	ended   chan struct{}
	err     error
}

// Start runs a server in the background, and returns once its gamemode has
// loaded. The server stops when ctx ends. Unlike [Main], it leaves signals,
// standard input and the garbage collector to the program.
func Start(ctx context.Context, c Config, options ...Option) (*Server, error) {
	addons, err := server.CheckAddons(programOf(options).Addons)
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(config.Sources{File: c.File, Env: c.Env, Flags: c.Settings})
	if err != nil {
		return nil, err
	}
	loop, err := serve.Listen(cfg.Server)
	if err != nil {
		return nil, err
	}
	if c.Log == nil {
		c.Log = os.Stdout
	}
	log, err := serve.OpenLog(cfg.Log, c.Log)
	if err != nil {
		loop.Stop()
		return nil, err
	}
	running := serve.New(loop, cfg, log.Logger, addons)
	s := &Server{Sender: running.Sender(), running: running, ended: make(chan struct{})}
	started := make(chan struct{})
	go func() {
		defer close(s.ended)
		defer log.Close()
		forget := context.AfterFunc(ctx, running.AskToStop)
		defer forget()
		s.err = running.Run(func() { close(started) })
	}()
	select {
	case <-started:
		return s, nil
	case <-s.ended:
	}
	if s.err == nil {
		return nil, errors.Join(errors.New("the server was stopped while it started"), ctx.Err())
	}
	return nil, s.err
}

// Addr is where players connect. It has the port that was picked if server.port is 0.
func (s *Server) Addr() netip.AddrPort { return s.running.Loop.Addr() }

// Stop stops the server as Ctrl+C stops knightd, and then does as [Server.Wait].
func (s *Server) Stop() error {
	s.running.AskToStop()
	return s.Wait()
}

// Wait returns when the server has stopped, which the console's exit also causes.
// Its error says that the socket failed or that saves were lost. A handler or a
// function that runs on the game loop must not call it: it would wait for itself.
func (s *Server) Wait() error {
	<-s.ended
	return s.err
}
