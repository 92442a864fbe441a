package storage

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"knight/internal/service/storage/sqltext"
)

// migrationLimit is for each statement. An index on a large table takes long.
const migrationLimit = 10 * time.Minute

// Migrate runs those of the files, given by name, that have not run yet. If
// there are none, or the same as last time, it calls done at once and opens nothing.
func (s *Storage) Migrate(files map[string]string, done func(error)) {
	wanted, err := sqltext.ChooseMigrations(files, s.dialect.syntax)
	if err != nil || len(wanted) == 0 || slices.Equal(wanted, s.migrated) {
		done(err)
		return
	}
	m := &migrator{wanted: wanted}
	s.write(&job{run: m.run, done: func(err error) {
		for _, name := range m.ran {
			s.log.Info("migration applied", "file", name)
		}
		// An older gamemode must still start while a newer one is being rolled out.
		for _, name := range m.missing {
			s.log.Warn("the database has had a migration that the gamemode lacks", "file", name)
		}
		for _, warning := range m.warnings {
			s.log.Warn(warning)
		}
		if err == nil {
			s.migrated = wanted
		}
		done(err)
	}})
}

type migrator struct {
	wanted                 []sqltext.Migration
	ran, missing, warnings []string
}

func (m *migrator) run(l *link) error {
	usual := l.timeout
	l.timeout = max(usual, migrationLimit)
	defer func() { l.timeout = usual }()
	rules := &l.dialect.migrations
	// A new connection has none of what the migrations have set.
	defer l.drop()
	if rules.prepare != "" {
		if err := l.script(rules.prepare); err != nil {
			return err
		}
	}
	for {
		var (
			next    *sqltext.Migration
			applied bool
		)
		// The next migration is chosen under the lock, because another server may be migrating too.
		err := l.atomically(l.dialect.beginSchema, func() (err error) {
			next, err = m.next(l)
			if next == nil {
				return err
			}
			err = applyMigration(l, next)
			if err != nil {
				return err
			}
			applied = true
			err = rules.finish(l)
			if err != nil {
				return err
			}
			return l.run(&Result{}, "insert into knight_migrations (number, name, sha256) values ($1, $2, $3)", next.Number, next.Name, next.Checksum())
		})
		switch {
		case err != nil && applied:
			return fmt.Errorf("migration %s was rolled back at its end: %w", next.Name, err)
		case err != nil:
			return err
		case next == nil:
			m.warnings = rules.warnings(l)
			return nil
		}
		m.ran = append(m.ran, next.Name)
	}
}

// next returns the first migration that has not run, if the files agree with those that have.
func (m *migrator) next(l *link) (*sqltext.Migration, error) {
	applied := Result{keep: maxRows}
	if err := l.run(&applied, "select number, name, sha256 from knight_migrations order by number"); err != nil {
		return nil, err
	}
	pending := slices.Clone(m.wanted)
	m.missing = nil
	for _, row := range applied.Rows {
		number, _ := row[0].(int64)
		switch {
		case len(pending) == 0 || pending[0].Number > number:
			m.missing = append(m.missing, fmt.Sprint(row[1]))
		case pending[0].Number < number:
			return nil, fmt.Errorf("migration %s comes before %v, which has run already; give it a higher number", pending[0].Name, row[1])
		case pending[0].Checksum() != row[2]:
			return nil, fmt.Errorf("migration %s is not what ran on this database as %v; put it back as it was, and make the change in a new file",
				pending[0].Name, row[1])
		default:
			pending = pending[1:]
		}
	}
	if len(pending) == 0 {
		return nil, nil
	}
	return &pending[0], nil
}

// applyMigration runs the statements of a migration. Its errors name the file.
func applyMigration(l *link, m *sqltext.Migration) error {
	statements, err := m.Statements(l.dialect.syntax)
	if err != nil {
		return err
	}
	rules := &l.dialect.migrations
	for _, st := range statements {
		if err := rules.run(l, st); err != nil {
			placed, _ := errors.AsType[placedError](err)
			if placed.detail != "" {
				err = fmt.Errorf("%w: %s", err, strings.TrimSuffix(placed.detail, "."))
			}
			return fmt.Errorf("%s: %w; the migration was rolled back", m.Place(st.Line+placed.line), err)
		}
	}
	return nil
}
