package main

import (
	"fmt"
	"log/slog"
	"time"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine/udp"
	"knight/internal/operator/console"
	"knight/internal/operator/terminal"
)

// lastLines is how long a server that has stopped waits for its log to be read.
const lastLines = 2 * time.Second

// stdio is the server's log and its console.
type stdio struct {
	log      *slog.Logger
	terminal *terminal.Terminal
	// Each output has a spool of its own, so that neither holds up the other.
	out, file *logging.Spool
	// shown reaches standard output whatever log.level is.
	shown *slog.Logger
}

func openStdio(cfg config.Log) (*stdio, error) {
	s := &stdio{terminal: terminal.Open()}
	s.out = logging.NewSpool(s.terminal, cfg.Format)
	s.log, s.shown = cfg.Format.New(s.out, cfg.Level), cfg.Format.New(s.out, slog.LevelInfo)
	if cfg.File == "" {
		return s, nil
	}
	file, err := logging.OpenFile(cfg.File, cfg.FileSize, cfg.FilesKept)
	if err != nil {
		return nil, fmt.Errorf("log.file: %w", err)
	}
	file.Failed = func(err error) {
		s.shown.Error("cannot write or rotate log.file", "error", err)
	}
	s.file = logging.NewSpool(file, cfg.Format)
	s.log = slog.New(slog.NewMultiHandler(s.log.Handler(), cfg.Format.New(s.file, cfg.Level).Handler()))
	return s, nil
}

// release gives the terminal back as it was found. The log goes on.
func (s *stdio) release() { s.terminal.Release() }

func (s *stdio) close() {
	s.release()
	if s.file != nil {
		s.file.Close(lastLines)
	}
	s.out.Close(lastLines)
}

// readCommands runs the lines of standard input, one at a time.
func (s *stdio) readCommands(loop *udp.Loop, c *console.Console) {
	// Where the output is collected, answers are entries like all else in it.
	answers := c.Secrets.Guard(s.shown)
	caller := console.Caller{Name: "the terminal", Print: func(line string) { answers.Info(line) }}
	if s.terminal.HasPrompt() {
		// Indented, so that no answer can pass for an entry of the log.
		caller.Print = func(line string) { fmt.Fprintln(s.out, " ", logging.Clean(line)) }
	}
	done := make(chan struct{}, 1)
	onLoop := func(fn func()) {
		loop.Post(func() {
			defer func() { done <- struct{}{} }()
			fn()
		})
		<-done
	}
	complete := func(line string) (start int, words []string) {
		onLoop(func() { start, words = c.Complete(line) })
		return start, words
	}
	s.terminal.ReadLines(console.MaxLine, complete, func(line string) { onLoop(func() { c.Run(caller, line) }) })
}
