// Package storage keeps what a gamemode saves: keys with values, and tables of
// its own, in SQLite or in PostgreSQL.
//
// Every queue and lock lives on the machine's goroutine, and each step in the
// database is one Env.Go that waits for no other. So it also runs in virtual
// time, where such work is done on the spot.
//
// Writes and transactions take turns on one connection, in the order of their
// calls. Reads have connections of their own, and wait only for the earlier
// writes that concern them.
package storage

import (
	"log/slog"
	"path/filepath"
	"time"

	"knight/internal/config"
	"knight/internal/machine"
	"knight/internal/timer"
)

// FileName is that of the SQLite database in the data folder.
const FileName = "knight.db"

// What may wait for the database at once.
const (
	maxCalls = 50_000
	maxBytes = 64 << 20
)

const warningPause = 10 * time.Second

// Storage is one server's database, which is opened at first use. Its methods
// belong to the machine's goroutine, and call back on it, always later.
type Storage struct {
	*Session

	env     machine.Env
	timers  *timer.Queue
	log     *slog.Logger
	dialect *dialect
	dataDir string
	timeout time.Duration

	writer           *link
	lookups, queries readers
	order            order
	answers          answers

	calls, bytes int
	// queued and finished count the jobs of the writer, which end in order.
	queued, finished uint64
	// steps counts what its connection has done, and stepping says that it is at work.
	steps    uint64
	stepping bool
	// holder is the transaction that has the writer.
	holder *plan

	down, warned bool
	warnedAt     time.Time
	onIdle       []func()
	migrated     []migration
	backingUp    bool
}

// New returns a storage that has touched nothing. Timers must run while the game is paused.
func New(env machine.Env, timers *timer.Queue, cfg config.Storage, dataDir string, log *slog.Logger) *Storage {
	s := &Storage{env: env, timers: timers, log: log, dataDir: dataDir, timeout: cfg.Timeout, dialect: &sqliteDialect}
	var db database = &sqliteFile{path: filepath.Join(dataDir, FileName), timeout: cfg.Timeout}
	if cfg.URL != "" {
		db, s.dialect = postgresServer{cfg.URL}, &postgresDialect
	}
	newLink := func() *link { return &link{db: db, dialect: s.dialect, timeout: cfg.Timeout} }
	s.Session, s.writer = &Session{storage: s}, newLink()
	s.lookups = readers{storage: s, idle: []*link{newLink(), newLink()}}
	s.queries = readers{storage: s, idle: []*link{newLink(), newLink(), newLink()}}
	s.answers = answers{env: env, timers: timers}
	return s
}

// Shared reports whether the database is PostgreSQL, which other servers may use too.
func (s *Storage) Shared() bool { return s.dialect == &postgresDialect }

// Dialect is "sqlite" or "postgres".
func (s *Storage) Dialect() string { return s.dialect.name }

// Close lets the calls finish that have been made, and closes the connections.
// A later call opens them again.
func (s *Storage) Close(done func()) {
	if s.calls > 0 {
		s.onIdle = append(s.onIdle, func() { s.Close(done) })
		return
	}
	s.hangUp(func() { s.answers.add(done) })
}

// hangUp closes the connections that are not in use.
func (s *Storage) hangUp(done func()) {
	var open []conn
	links := append(append([]*link{}, s.lookups.idle...), s.queries.idle...)
	if !s.busy {
		// Last, because SQLite's last connection folds the log into the file.
		links = append(links, s.writer)
	}
	for _, l := range links {
		if l.conn != nil {
			open, l.conn = append(open, l.conn), nil
		}
	}
	s.env.Go(func() func() {
		for _, c := range open {
			c.close()
		}
		return done
	})
}

// admit counts a job, or fails it if too much waits.
func (s *Storage) admit(j *job) bool {
	if s.calls >= maxCalls || s.bytes+j.size > maxBytes {
		s.refuse(j, failure(QueueFull, "too much is waiting for the database: the limit is %d calls or %d MiB", maxCalls, maxBytes>>20))
		return false
	}
	s.calls++
	s.bytes += j.size
	return true
}

// refuse fails a job that was never counted. The delay paces a loop that tries again at once.
func (s *Storage) refuse(j *job, err error) {
	s.timers.After(time.Millisecond, func() { j.done(err) })
}

// finish ends a job that was admitted.
func (s *Storage) finish(j *job, err error) {
	s.bytes -= j.size
	s.order.release(j)
	s.answers.add(func() {
		s.calls--
		j.done(err)
		for s.calls == 0 && len(s.onIdle) > 0 {
			idle := s.onIdle[0]
			s.onIdle = s.onIdle[1:]
			idle()
		}
	})
}

// reached hears how each attempt to get a connection went.
func (s *Storage) reached(err error) {
	switch {
	case err != nil && !s.down:
		// A database that is out of connections comes and goes with every call.
		if now := s.env.Now(); now.Sub(s.warnedAt) >= warningPause {
			s.log.Warn("the database cannot be used, so calls to it fail until it can", "cause", err.Error())
			s.warnedAt, s.warned = now, true
		}
		s.hangUp(func() {})
	case err == nil && s.warned:
		s.log.Info("the database is back")
		s.warned = false
	}
	s.down = err != nil
}
