package main

import (
	"flag"
	"io"
	"net/netip"

	"knight/internal/config"
	"knight/internal/machine/collector"
	"knight/internal/machine/udp"
	"knight/internal/operator/announce"
	"knight/internal/server"
)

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
	if cfg.Server.GSO {
		loop.UseGSO()
	}
	std, err := openStdio(cfg.Log)
	if err != nil {
		return err
	}
	defer std.close()
	web, log := newAdmin(cfg, std.log)
	srv := server.New(loop, server.Options{Config: cfg, Log: log, Exit: loop.Stop})
	web.open(srv.Parts)
	defer web.close()

	onSignals(func() { loop.Post(srv.Host.Reload) }, func() {
		loop.Post(func() { srv.Stop(loop.Stop) })
		std.release()
	})

	var failure error
	srv.Start(func(err error) {
		if err != nil {
			failure = errReported
			loop.Stop()
			return
		}
		announce.Start(loop, srv.World.Background, cfg, srv.World.Log)
		go collector.Pace()
		go std.readCommands(loop, srv.Operator.Console)
	})
	if err := loop.Run(srv); err != nil {
		return err
	}
	if srv.Services.Storage.Lost() > 0 {
		return errReported
	}
	return failure
}
