package main

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// echoTime is how long a repeated signal is taken for the same request: timeout,
// sudo and npm pass on a signal that the process group has had already.
const echoTime = time.Second

// onSignals calls reload for each SIGHUP, and stop for the first SIGINT or SIGTERM.
func onSignals(reload, stop func()) {
	// Or the server would die with whatever reads its log.
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for <-signals == syscall.SIGHUP {
			reload()
		}
		// A later signal has its usual effect, for when stopping hangs.
		time.AfterFunc(echoTime, func() { signal.Reset(os.Interrupt, syscall.SIGTERM) })
		stop()
	}()
}
