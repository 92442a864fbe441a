// Command knight-client joins a SA-MP server as a bot, sends a custom RPC and
// prints what comes back. With -bots, it loads the server and measures it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"knight/internal/logging"
)

func main() {
	err := run()
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	if !errors.Is(err, errUsage) {
		fmt.Fprintln(os.Stderr, "knight-client:", err)
	}
	os.Exit(1)
}

func run() error {
	p, err := parseFlags(os.Args[1:], os.Stderr)
	if err != nil {
		return err
	}
	p.options.Log = logging.New(os.Stderr, slog.LevelInfo)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if p.load.wanted {
		return load(ctx, p)
	}
	return visit(ctx, p)
}
