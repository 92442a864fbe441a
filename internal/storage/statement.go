package storage

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxValues is how many values one statement may have, those in lists included.
const MaxValues = 30_000

// Statement is SQL for one of the databases, with its values beside it.
type Statement struct {
	sql  string
	args []any
	// reads says that it changes nothing, and changes that it changes rows.
	reads, changes bool
}

// Compose makes a statement of the pieces of a template and the values between
// them. A value is nil, a bool, int64, float64, string, []byte or time.Time, or
// after "in", a []any of those.
func (s *Storage) Compose(pieces []string, values ...any) (Statement, error) {
	var (
		st  Statement
		o   outline
		sql strings.Builder
	)
	for i, piece := range pieces {
		if o.scan(piece, s.Shared()); i == len(values) {
			sql.WriteString(piece)
			break
		}
		if o.open != "" {
			return st, fmt.Errorf("value %d stands inside %s; write name = ${name}, or like ${text + \"%%\"}", i+1, o.open)
		}
		list, isList := values[i].([]any)
		closer := " "
		if !isList {
			list = values[i : i+1]
		} else if piece, closer = openList(piece, len(list) == 0 && s.Shared()); piece == "" {
			return st, fmt.Errorf("value %d is an array, which can only follow in: where id in ${ids}", i+1)
		}
		sql.WriteString(piece + " ")
		for n, value := range list {
			if n > 0 {
				sql.WriteByte(',')
			}
			st.args = append(st.args, value)
			sql.WriteString(s.dialect.placeholder(len(st.args)))
		}
		sql.WriteString(closer)
		if len(st.args) > MaxValues {
			return st, fmt.Errorf("it has over %d values", MaxValues)
		}
	}
	st.sql = sql.String()
	return st, st.classify(&o)
}

// openList takes a piece that ends in "in" or "in (", and returns it ready for
// the items, with what must follow them. For any other piece, it returns "".
func openList(piece string, emptyOnPostgres bool) (opened, closer string) {
	const space = " \t\r\n"
	head, hasBracket := strings.CutSuffix(strings.TrimRight(piece, space), "(")
	if !hasBracket {
		closer = ")"
	}
	cutWord := func(word string) bool {
		text := strings.TrimRight(head, space)
		at := len(text) - len(word)
		if at < 0 || !strings.EqualFold(text[at:], word) || at > 0 && isWordByte(text[at-1]) {
			return false
		}
		head = text[:at]
		return true
	}
	switch {
	case !cutWord("in"):
		return "", ""
	case !emptyOnPostgres:
		return head + "in (", closer
	case cutWord("not"):
		return head + "<> all('{}'", closer
	}
	return head + "= any('{}'", closer
}

func controlsTransaction(words []string) bool {
	return slices.Contains([]string{"begin", "start", "commit", "rollback", "abort"}, words[0])
}

func (st *Statement) classify(o *outline) error {
	if len(o.statements) == 0 {
		return errors.New("there is no statement in it")
	}
	words := o.statements[0]
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	switch {
	case strings.Contains(st.sql, "\x00"):
		return errors.New("it has a NUL character")
	case o.hidden != 0:
		return fmt.Errorf("it "+hiddenAdvice, o.hidden)
	case o.placeholder:
		return errors.New("it has a placeholder; write ${value} in its place")
	case len(o.statements) > 1 && (words[0] != "create" || !has("trigger")):
		return errors.New("it has several statements; make a call for each, or put them into a migration")
	case controlsTransaction(words), words[0] == "end", words[0] == "savepoint", words[0] == "release":
		return fmt.Errorf("%s would affect other callers' statements; use DB.transaction", words[0])
	}
	switch words[0] {
	case "insert", "update", "delete", "replace", "merge":
		st.changes = true
	case "select", "values", "with":
		st.changes = words[0] == "with" && has("insert", "update", "delete", "into")
		// These functions tell of the connection's last write.
		st.reads = !st.changes && !has("into", "last_insert_rowid", "lastval", "currval")
	}
	return nil
}

// Query runs a statement for all its rows.
func (s *Session) Query(st Statement, done func(*Result, error)) { s.submit(st, maxRows, done) }

// One runs a statement for its first row.
func (s *Session) One(st Statement, done func(*Result, error)) { s.submit(st, 1, done) }

// Exec runs a statement for its effect, and counts the changes.
func (s *Session) Exec(st Statement, done func(*Result, error)) { s.submit(st, 0, done) }

func (s *Session) submit(st Statement, keep int, done func(*Result, error)) {
	result := &Result{keep: keep}
	j := &job{subject: tables, size: len(st.sql) + sizeOf(st.args), groups: st.changes, statement: &st}
	j.run = func(l *link) error { return l.run(result, st.sql, st.args...) }
	j.done = func(err error) {
		if !st.changes {
			result.Changes = 0
		}
		if err == nil && result.cut && keep == maxRows {
			err = failure(TooLarge, "the statement ran, but its result has over %d rows or %d MiB; use limit", maxRows, maxResultBytes>>20)
		}
		done(result, err)
	}
	if st.reads {
		s.read(&s.storage.queries, j)
	} else {
		s.write(j)
	}
}
