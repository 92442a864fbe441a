package storage

import (
	"knight/internal/service/storage/sqltext"
)

// dialect is what differs between the databases in the SQL that Knight reads and writes.
type dialect struct {
	name       string
	syntax     *sqltext.Syntax
	migrations migrationRules
	// hasMeta counts the tables named knight_meta.
	hasMeta            string
	keyType, bytesType string
	// begin starts a transaction that waits for row locks, and beginSerial a serializable one.
	// beginSchema keeps out any other server that would change the tables.
	begin, beginSerial, beginSchema string
	// idleLimit, with milliseconds, frees the locks of a server that froze.
	idleLimit string
	// lockKey reads a key's value, and keeps others from the key until the commit.
	lockKey string
	// groupsSQL says that statements may share a commit, which on a shared
	// database would make servers deadlock.
	groupsSQL bool
}

// migrationRules is how one database runs a migration.
type migrationRules struct {
	// prepare runs before the first one, outside any transaction. It may be empty.
	prepare string
	run     func(*link, sqltext.MigrationStatement) error
	// finish runs after a migration's last statement, in its transaction.
	finish func(*link) error
	// warnings returns what is wrong with the tables after all have run.
	warnings func(*link) []string
}

// placedError is a database's error with the place and detail that a migration's error shows.
type placedError struct {
	error
	// line counts from 0 at the statement's first.
	line int
	// detail may quote rows.
	detail string
}

func (e placedError) Unwrap() error { return e.error }
