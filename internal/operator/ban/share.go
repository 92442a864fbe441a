package ban

import (
	"maps"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/machine/work"
	"knight/internal/service/storage"
)

const (
	// pollInterval is how often the shared list's revision is asked for.
	pollInterval = 2 * time.Second
	// One statement makes up to mostPushed changes, and up to mostLogged are logged one by one.
	mostPushed = 5000
	mostLogged = 20
)

// sharing keeps the list in step with one in PostgreSQL, in rounds: it takes
// over what others have changed, sends its own changes, and notes what is agreed.
// Joins never wait for it, since they go by the server's own list.
type sharing struct {
	*Bans
	table  table
	agreed agreed
	next   *timer.Timer
	// trouble is the last failure that was logged.
	trouble string

	checked bool // the tables exist, in a known format
	changed bool // the own list may differ from agreed
	unnoted bool // agreed differs from its file
	running bool
	closed  func() // set once the server is stopping
}

// ShareThrough shares the list with all servers that use db, if that is
// PostgreSQL. It comes before [Bans.Open].
func (b *Bans) ShareThrough(db *storage.Storage) {
	if db.Shared() {
		b.shared = &sharing{Bans: b, table: table{db}}
	}
}

func (s *sharing) open() (err error) {
	if s.agreed, err = readAgreed(agreedPath(s.path)); err == nil {
		s.touch()
	}
	return err
}

// touch follows a change of the own list. During an outage it waits for the next poll.
func (s *sharing) touch() {
	if s.changed = true; !s.running && s.trouble == "" && s.closed == nil {
		s.next.Stop()
		s.next = s.timers.After(0, s.round)
	}
}

func (s *sharing) close(done func()) {
	s.next.Stop()
	if s.closed = done; !s.running {
		s.proceed()
	}
}

// proceed decides what follows a round.
func (s *sharing) proceed() {
	urgent := s.changed && s.trouble == ""
	switch {
	case urgent:
		s.next = s.timers.After(0, s.round)
	case s.closed != nil:
		s.closed()
	default:
		s.next = s.timers.After(pollInterval, s.round)
	}
}

func (s *sharing) round() {
	s.running = true
	var step func(rest ...func(func(error)))
	step = func(rest ...func(func(error))) {
		rest[0](func(err error) {
			if err == nil && len(rest) > 1 {
				step(rest[1:]...)
				return
			}
			s.report(err)
			s.note(func() {
				s.running = false
				s.proceed()
			})
		})
	}
	step(s.check, s.pull, s.push)
}

func (s *sharing) report(err error) {
	switch {
	case err == nil && s.trouble != "":
		s.log.Info("bans are shared again")
		s.trouble = ""
	case err != nil:
		// The words of one outage vary from try to try.
		trouble := err.Error()
		if code := storage.CodeOf(err); code != "" {
			trouble = string(code)
		}
		if trouble != s.trouble {
			s.log.Warn("bans cannot be shared for now; those known here hold, and changes follow when they can", "cause", err)
		}
		s.trouble, s.checked = trouble, false
	}
}

func (s *sharing) check(done func(error)) {
	if s.checked {
		done(nil)
		return
	}
	// An outage is found by a read, which does not hold up the gamemode's writes.
	s.table.row("select 1", nil, func(_ []any, err error) {
		if err != nil {
			done(err)
			return
		}
		s.table.check(func(err error) {
			s.checked = err == nil
			done(err)
		})
	})
}

func (s *sharing) pull(done func(error)) {
	s.table.read(s.agreed.edition, func(now edition, rows string, err error) {
		if err != nil || now == s.agreed.edition {
			done(err)
			return
		}
		s.env.Go(func() func() {
			entries, err := work.TryValue(s.env, func() ([]Entry, error) { return parseRows(rows) })
			theirs := agreed{now, indexOf(entries).entries}
			return func() {
				if err == nil {
					s.follow(theirs)
				}
				done(err)
			}
		})
	})
}

func (s *sharing) follow(theirs agreed) {
	base := s.agreed.entries
	// What another database lacks, or one restored from a backup, was not lifted.
	if theirs.List != s.agreed.List || theirs.Revision < s.agreed.Revision {
		base = nil
	}
	changes := incoming(base, s.listed.entries, theirs.entries)
	if len(changes) > mostLogged {
		s.log.Info("bans taken over from other servers", "changes", len(changes))
	} else {
		for _, c := range changes {
			if c.to != nil {
				s.logBan(*c.to, "by", "another server")
			} else {
				s.log.Info("ban lifted", "of", c.of.String(), "by", "another server")
			}
		}
	}
	s.kickNewlyBanned(func() { s.record(changes...) })
	s.agreed, s.changed, s.unnoted = theirs, true, true
}

func (s *sharing) push(done func(error)) {
	var changes []change
	if s.changed {
		changes = differences(s.agreed.entries, s.listed.entries)
	}
	if s.changed = len(changes) > mostPushed; len(changes) == 0 {
		done(nil)
		return
	}
	changes = changes[:min(len(changes), mostPushed)]
	s.table.write(s.agreed.List, changes, func(err error) {
		if err != nil {
			s.changed = true
		} else {
			x := index{entries: maps.Clone(s.agreed.entries)}
			x.apply(changes)
			s.agreed.entries, s.unnoted = x.entries, true
		}
		done(err)
	})
}

// note writes down what is agreed, but only after the own list: a ban that a
// crash left in the one and not in the other would count as lifted here.
func (s *sharing) note(done func()) {
	if !s.unnoted || s.retry.Pending() {
		done()
		return
	}
	s.Save(func(err error) {
		if err != nil {
			done()
			return
		}
		path, current := agreedPath(s.path), s.agreed
		s.env.Go(func() func() {
			err := work.Try(s.env, func() error { return current.write(path) })
			return func() {
				if s.unnoted = false; err != nil {
					s.log.Error("cannot note which bans are shared; after a restart, lifted ones may come back", "error", err)
				}
				done()
			}
		})
	})
}
