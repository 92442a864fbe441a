package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"

	"knight/bench/gamemodes"
	"knight/bench/internal/flood"
	"knight/bench/internal/monitor"
	"knight/internal/dev/knightd"
)

type options struct {
	rate          int
	only, program string
	profiles      string
	verbose       bool
}

func main() {
	var o options
	flag.IntVar(&o.rate, "rate", 50_000, "datagrams a second")
	flag.StringVar(&o.only, "only", "", "run only the floods whose names match this `regexp`")
	flag.StringVar(&o.program, "knightd", "", "the `program` to test, in place of a fresh build")
	flag.StringVar(&o.profiles, "profiles", "", "a `folder` for a heap profile of each flood, and of the end")
	flag.BoolVar(&o.verbose, "v", false, "print the server's log after each flood")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var err error
	switch dir := os.Getenv(insideVariable); {
	case o.rate < 1 || flag.NArg() > 0:
		err = errors.New("it takes no arguments, and a -rate of at least 1")
	case dir == "":
		err = prepare(ctx, o)
	default:
		err = run(ctx, o, dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "floods:", err)
		os.Exit(1)
	}
}

// prepare builds knightd, which may need the network, and then runs this command again in a namespace without one.
func prepare(ctx context.Context, o options) error {
	dir, err := os.MkdirTemp("", "knight-floods-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if o.program == "" {
		if err := knightd.Build(ctx, dir, "knight/cmd/knightd"); err != nil {
			return err
		}
		o.program = filepath.Join(dir, "knightd")
	}
	if err := os.WriteFile(filepath.Join(dir, "main.js"), []byte(gamemodes.JavaScript), 0o644); err != nil {
		return err
	}
	return runInNamespace(dir, append(os.Args[1:], "-knightd", o.program))
}

func run(ctx context.Context, o options, dir string) error {
	if err := setUpNetwork(); err != nil {
		return err
	}
	debug.SetGCPercent(800) // the bots share this process, and would be charged its pauses
	// Every limit has its default. The slots leave room for the floods that join.
	server, err := monitor.Start(o.program, dir, serverAddr, "KNIGHT_SERVER_MAX_PLAYERS=200",
		"KNIGHT_SERVER_PASSWORD="+flood.Password, "KNIGHT_RCON_PASSWORD="+flood.RconPassword)
	if err != nil {
		return err
	}
	stalls := monitor.WatchStalls()
	return stalls.Explain(errors.Join(measure(ctx, o, server), server.Stop()))
}
