package cli

import (
	"errors"
	"flag"
	"io"

	"knight/internal/config"
	"knight/internal/machine/collector"
	"knight/internal/operator/terminal"
	"knight/internal/server"
	"knight/internal/tool/serve"
)

var serveCommand = command{
	summary: "Run the server. Flags beat KNIGHT_<SECTION>_<KEY> variables, which beat the settings file.",
	setup: func(flags *flag.FlagSet, p *program) action {
		sources := settingFlags(flags)
		return func(string, io.Writer) error {
			cfg, err := config.Load(*sources)
			if err != nil {
				return err
			}
			return runServer(cfg, p.addons)
		}
	},
}

// runServer runs the server until a signal or a command stops it.
func runServer(cfg config.Config, addons server.Addons) error {
	loop, err := serve.Listen(cfg.Server)
	if err != nil {
		return err
	}
	term := terminal.Open()
	log, err := serve.OpenLog(cfg.Log, term)
	if err != nil {
		term.Release()
		return err
	}
	defer log.Close()
	defer term.Release()
	srv := serve.New(loop, cfg, log.Logger, addons)
	onSignals(func() { loop.Post(srv.Host.Reload) }, func() {
		srv.AskToStop()
		term.Release()
	})
	err = srv.Run(func() {
		go collector.Pace()
		go readCommands(term, log, srv)
	})
	if errors.As(err, new(serve.LoggedError)) {
		return errReported
	}
	return err
}
