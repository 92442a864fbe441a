package storage

import (
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/dev/pgtest"
)

// database is one that several servers can be started on.
type database struct {
	t            *testing.T
	url, dataDir string
	timeout      time.Duration
}

// newDatabase is empty. Without a URL it is SQLite.
func newDatabase(t *testing.T, url string) database {
	return database{t, url, t.TempDir(), statementTimeout}
}

// onBothDatabases runs each case on a database of its own, of each kind.
func onBothDatabases(t *testing.T, cases map[string]func(*testing.T, database), alsoOnPostgres func(*testing.T, *pgtest.Server)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		for name, run := range cases {
			t.Run(name, func(t *testing.T) { run(t, newDatabase(t, "")) })
		}
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		pg := pgtest.New(t)
		for name, run := range cases {
			t.Run(name, func(t *testing.T) { run(t, newDatabase(t, pg.FreshURL(t))) })
		}
		alsoOnPostgres(t, pg)
	})
}

// statementTimeout is long because a statement's limit is in real time.
const statementTimeout = 30 * time.Second

// option takes the names of migrations, each followed by its text.
func (p database) option(migrations ...string) harness.Option {
	return func(s *harness.Setup) {
		s.Config.Storage.URL, s.Config.Storage.Timeout, s.Config.Server.DataDir = p.url, p.timeout, p.dataDir
		s.Modules = map[string]string{}
		for i := 0; i < len(migrations); i += 2 {
			s.Modules["migrations/"+migrations[i]] = migrations[i+1]
		}
	}
}

// try is start for a server that may fail to start.
func (p database) try(script string, migrations ...string) (dbServer, error) {
	h, err := harness.Try(p.t, harness.StoragePrelude+script, p.option(migrations...))
	return dbServer{h, p.t}, err
}

func (p database) start(script string, migrations ...string) dbServer {
	p.t.Helper()
	return dbServer{harness.New(p.t, harness.StoragePrelude+script, p.option(migrations...)), p.t}
}

type dbServer struct {
	*harness.Harness
	t *testing.T
}

// try runs the body of an async function, in which ~ stands for a backtick, and returns what it threw.
func (s dbServer) try(code string) string {
	outcome := s.Eval(`globalThis.outcome = 0; void (async () => {` + strings.ReplaceAll(code, "~", "`") +
		`})().then(() => outcome = "", (e) => outcome = e + " " + e.stack); outcome`)
	for waited := time.Duration(0); outcome == "0" && waited < 2*statementTimeout; waited += time.Second {
		outcome = s.Eval("outcome")
		if outcome == "0" {
			s.Net.Run(time.Second)
		}
	}
	if outcome == "0" {
		return "it never finished"
	}
	return strings.Trim(outcome, `"`)
}

func (s dbServer) run(code string) {
	s.t.Helper()
	if thrown := s.try(code); thrown != "" {
		s.t.Errorf("%s\n%s", code, thrown)
	}
}

// scriptCase makes a case that needs only scripts and usersTable.
func scriptCase(code ...string) func(*testing.T, database) {
	return func(_ *testing.T, p database) {
		s := p.start("", "1_tables.sql", usersTable)
		for _, part := range code {
			s.run(part)
		}
	}
}

const usersTable = `create table users (name text primary key, money bigint not null default 0 check (money >= 0));`
