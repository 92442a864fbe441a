package main

import (
	"flag"
	"io"
	"log/slog"
	"net/netip"
	"os"
	"time"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine/udp"
	"knight/internal/server"
	"knight/internal/terminal"
	"knight/internal/world/console"
)

// lastLines is how long a server that has stopped waits for its log to be read.
const lastLines = 2 * time.Second

var serveCommand = command{
	summary: "Run the server. Flags beat KNIGHT_<SECTION>_<KEY> variables, which beat the settings file.",
	setup: func(flags *flag.FlagSet) action {
		sources := settingFlags(flags)
		return func(string, io.Writer) error {
			cfg, err := config.Load(*sources)
			if err != nil {
				return err
			}
			return serve(cfg)
		}
	},
}

// serve runs the server until a signal or a command stops it.
func serve(cfg config.Config) error {
	loop, err := udp.Listen(netip.AddrPortFrom(cfg.Server.Bind, uint16(cfg.Server.Port)))
	if err != nil {
		return err
	}
	out := logging.NewSpool(os.Stdout, logging.Text)
	defer out.Close(lastLines)
	srv := server.New(loop, server.Options{Config: cfg, Log: logging.New(out, cfg.Log.Level), Exit: loop.Stop})

	onSignals(func() { loop.Post(srv.Host.Reload) }, func() { loop.Post(func() { srv.Stop(loop.Stop) }) })

	var failure error
	srv.Start(func(err error) {
		if err != nil {
			failure = errReported
			loop.Stop()
			return
		}
		go readCommands(loop, srv.World.Console, out)
	})
	if err := loop.Run(srv); err != nil {
		return err
	}
	return failure
}

// readCommands runs the lines of standard input, one at a time.
func readCommands(loop *udp.Loop, c *console.Console, out io.Writer) {
	// Answers show whatever log.level is.
	answers := logging.New(out, slog.LevelInfo)
	caller := console.Caller{Name: "the terminal", Print: func(line string) { answers.Info(line) }}
	ran := make(chan bool, 1)
	terminal.ReadLines(terminal.Stdin(), console.MaxLine, func(line string) {
		loop.Post(func() { ran <- c.Run(caller, line) })
		<-ran
	})
}
