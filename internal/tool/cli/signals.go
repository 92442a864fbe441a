package cli

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// repeatWindow is how long a repeated signal counts as the same request. timeout,
// sudo and npm forward a signal that the process group has already received.
const repeatWindow = time.Second

// onSignals calls reload for each SIGHUP, and stop for the first SIGINT or SIGTERM.
func onSignals(reload, stop func()) {
	// Otherwise the server would end when the program that reads its log ends.
	signal.Ignore(syscall.SIGPIPE)
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for <-signals == syscall.SIGHUP {
			reload()
		}
		// A later signal has its usual effect, for when stopping hangs.
		time.AfterFunc(repeatWindow, func() { signal.Reset(os.Interrupt, syscall.SIGTERM) })
		stop()
	}()
}
