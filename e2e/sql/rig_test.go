package sql

import (
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/dev/pgtest"
)

// database is an empty one, on which servers can be started. Without a URL it is SQLite.
type database struct {
	t            *testing.T
	url, dataDir string
	timeout      time.Duration
}

// newDatabase has a long timeout, because a statement's limit is in real time.
func newDatabase(t *testing.T, url string) database {
	return database{t, url, t.TempDir(), 30 * time.Second}
}

// onBoth runs each case on a database of its own, of each kind.
func onBoth(t *testing.T, cases map[string]func(database)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		for name, run := range cases {
			t.Run(name, func(t *testing.T) { run(newDatabase(t, "")) })
		}
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		pg := pgtest.New(t)
		for name, run := range cases {
			t.Run(name, func(t *testing.T) { run(newDatabase(t, pg.FreshURL(t))) })
		}
	})
}

// try takes the names of migrations, each followed by its text.
func (d database) try(migrations ...string) (server, error) {
	h, err := harness.Try(d.t, harness.StoragePrelude, func(s *harness.Setup) {
		s.Config.Storage.URL, s.Config.Storage.Timeout, s.Config.Server.DataDir = d.url, d.timeout, d.dataDir
		s.Modules = map[string]string{}
		for i := 0; i < len(migrations); i += 2 {
			s.Modules["migrations/"+migrations[i]] = migrations[i+1]
		}
	})
	return server{h, d.t}, err
}

func (d database) start(migrations ...string) server {
	d.t.Helper()
	s, err := d.try(migrations...)
	harness.Must(d.t, err)
	return s
}

type server struct {
	*harness.Harness
	t *testing.T
}

// run runs the body of an async function, in which ~ stands for a backtick.
func (s server) run(code string) {
	s.t.Helper()
	outcome := s.Eval(`globalThis.outcome = 0; void (async () => {` + strings.ReplaceAll(code, "~", "`") +
		`})().then(() => outcome = "", (e) => outcome = e + " " + e.stack); outcome`)
	for i := 0; outcome == "0" && i < 60; i++ {
		s.Net.Run(time.Second)
		outcome = s.Eval("outcome")
	}
	if strings.Trim(outcome, `"`) != "" {
		s.t.Errorf("%s\nended with %s", code, outcome)
	}
}
