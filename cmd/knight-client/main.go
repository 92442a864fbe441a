// Command knight-client joins a SA-MP server as a bot, sends a custom RPC and
// prints what comes back.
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
	return visit(ctx, p)
}
