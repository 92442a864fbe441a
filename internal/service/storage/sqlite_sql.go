package storage

import (
	"context"
	"strings"
)

func scanSQLite(text string) (tokenKind, int) {
	switch c := text[0]; {
	case c == '`':
		return scanUpTo(text, 1, "`", tokenName)
	case c == '[':
		return scanUpTo(text, 1, "]", tokenName)
	case c == '?', (c == ':' || c == '@') && wordLength(text[1:]) > 0:
		return tokenPlaceholder, 1 + wordLength(text[1:])
	}
	return scanStandard(text)
}

// adapt rewrites a statement where SQLite would give another result than other databases.
func (c *sqliteConn) adapt(ctx context.Context, sql string, args []any) (string, error) {
	scan := scanner(scanSQLite)
	ts := scan.tokens(sql)
	if ts.at(0).is("create", "alter") {
		return mendTable(sql, ts)
	}
	if !mayHaveTimes(ts, args) {
		return sql, nil
	}
	if err := checkTimeArithmetic(ts, args); err != nil {
		return "", err
	}
	if mended := mendCasts(sql, ts); mended != sql {
		sql, ts = mended, scan.tokens(mended)
	}
	var (
		err       error
		refreshed bool
	)
	rewriter := timeRewriter{sql: sql, tokens: ts, args: args, typeOf: func(column string) string {
		if !refreshed {
			err, refreshed = c.types.refresh(ctx, c), true
		}
		return c.types.of(column, ts)
	}}
	sql = rewriter.rewrite()
	return sql, err
}

// sqliteMigrations has foreign keys off while a migration runs. SQLite changes a column by copying
// its table and dropping the old one, which would delete the rows that refer to it.
var sqliteMigrations = migrationRules{
	prepare: "pragma foreign_keys = off",
	// The sqlite3 program prints SQLite's own tables too, which cannot be made by hand.
	skips: func(ts tokens) bool {
		return ts[0].is("create") && ts.at(1).is("table") && strings.HasPrefix(ts.at(2).text, "sqlite_")
	},
	takesData: func(tokens) bool { return false },
	run:       func(l *link, st migrationStatement) error { return l.run(&Result{}, st.sql) },
	finish:    checkForeignKeys,
	warnings:  sqliteWarnings,
}

func checkForeignKeys(l *link) error {
	broken := Result{keep: firstRow}
	if err := l.run(&broken, "pragma foreign_key_check"); err != nil || len(broken.Rows) == 0 {
		return err
	}
	return failure(Constraint, "it leaves rows in %v that refer to none in %v", broken.Rows[0][0], broken.Rows[0][2])
}
