package admin

import (
	"net/http"
	"sync"
	"time"

	"knight/internal/logging"
	"knight/internal/operator/console"
)

const (
	// maxAnswer is how many lines of a command's output go into its response.
	maxAnswer = 4096
	// answerTime is how long a response waits for a command that uses the disk.
	answerTime = 8 * time.Second
)

func callerName(r *http.Request) string { return "the admin page at " + r.RemoteAddr }

type commandLine struct{ Line string }

type outcome struct {
	OK    bool     `json:"ok"`
	Lines []string `json:"lines"`
}

// answer collects a command's output on the loop, for a request's goroutine.
type answer struct {
	// late takes the lines that come after the response, as a profile's table does.
	late     func(line string)
	complete chan struct{}

	mu      sync.Mutex
	outcome outcome
	awaited int
	over    bool
}

func (a *answer) print(line string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.over || len(a.outcome.Lines) == maxAnswer {
		a.late(line)
	} else {
		a.outcome.Lines = append(a.outcome.Lines, line)
	}
}

func (a *answer) await() (finish func(ok bool)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.awaited++
	return func(ok bool) {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.outcome.OK = a.outcome.OK && ok
		a.awaited--
		if a.awaited == 0 && !a.over {
			a.over = true
			close(a.complete)
		}
	}
}

// take ends the answer. A command that has not finished does not count as a success.
func (a *answer) take() outcome {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.over {
		a.over, a.outcome = true, outcome{Lines: append(a.outcome.Lines, "This is still under way; the page's log will have the rest.")}
	}
	return a.outcome
}

func (s *Server) runCommand(w http.ResponseWriter, r *http.Request) {
	var request commandLine
	if readJSON(w, r, &request) {
		s.perform(w, r, func(caller console.Caller) bool { return s.parts.Operator.Console.Run(caller, request.Line) })
	}
}

// perform runs act on the loop, and answers with what it prints and whether it worked.
func (s *Server) perform(w http.ResponseWriter, r *http.Request, act func(console.Caller) bool) {
	a := &answer{
		late:     func(line string) { s.tail.Answer(logging.Clean(s.world.Secrets.Hide(line))) },
		complete: make(chan struct{}), outcome: outcome{OK: true, Lines: []string{}},
	}
	caller := console.Caller{Name: callerName(r), Print: a.print, Await: a.await}
	if !available(w, s.loop.run(r.Context(), func() {
		finish := caller.Later()
		finish(act(caller))
	})) {
		return
	}
	select {
	case <-a.complete:
	case <-time.After(answerTime):
	case <-r.Context().Done():
	}
	writeJSON(w, a.take())
}
