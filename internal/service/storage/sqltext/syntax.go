// Package sqltext reads and rewrites the text of SQL: a gamemode's statements,
// its migrations, and what SQLite would misread. It uses no database.
package sqltext

// Syntax is what differs between the databases in the text of SQL.
type Syntax struct {
	// Name is "sqlite" or "postgres".
	Name string
	// Placeholder stands for a statement's nth value, counted from 1.
	Placeholder func(n int) string

	scan scanner
	// emptyIn and emptyNotIn stand for "in (" and "not in (" before an empty list.
	emptyIn, emptyNotIn string
	// skips finds a statement of a dump that must not run, and takesData one that is followed by rows.
	skips, takesData func(tokens) bool
}

// Refusal says why a statement must not run.
type Refusal struct {
	// Line counts from 0 at the statement's first.
	Line    int
	Message string
}

func (r *Refusal) Error() string { return r.Message }
