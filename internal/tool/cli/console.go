package cli

import (
	"fmt"

	"knight/internal/logging"
	"knight/internal/operator/console"
	"knight/internal/operator/terminal"
	"knight/internal/tool/serve"
)

// readCommands runs the lines of standard input, one at a time.
func readCommands(term *terminal.Terminal, log *serve.Log, srv *serve.Server) {
	c := srv.Operator.Console
	// Without a prompt, the output is read by a program, so each answer is a log entry.
	answers := c.Secrets.Guard(log.Shown)
	caller := console.Caller{Name: "the terminal", Print: func(line string) { answers.Info(line) }}
	if term.HasPrompt() {
		// Indented, so that no answer can pass for an entry of the log.
		caller.Print = func(line string) { fmt.Fprintln(log.Out, " ", logging.Clean(line)) }
	}
	done := make(chan struct{}, 1)
	onLoop := func(fn func()) {
		srv.Loop.Post(func() {
			defer func() { done <- struct{}{} }()
			fn()
		})
		<-done
	}
	complete := func(line string) (start int, words []string) {
		onLoop(func() { start, words = c.Complete(line) })
		return start, words
	}
	term.ReadLines(console.MaxLine, complete, func(line string) { onLoop(func() { c.Run(caller, line) }) })
}
