package storage

import (
	"context"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkSQLiteStatements compares statements as written with what Knight makes of them,
// on a table with a row for every half minute of a year.
func BenchmarkSQLiteStatements(b *testing.B) {
	ctx, path := context.Background(), filepath.Join(b.TempDir(), FileName)
	if err := createPrivate(path); err != nil {
		b.Fatal(err)
	}
	c, err := openSQLite(path, time.Minute)
	if err != nil {
		b.Fatal(err)
	}
	defer c.close()
	err = c.script(ctx, `create table log (id integer primary key, at timestamp); create index log_at on log (at);
with recursive r(n) as (select 0 union all select n + 1 from r where n < 1000000)
insert into log select n, datetime('2024-01-01', (n * 30) || ' seconds') from r`)
	if err != nil {
		b.Fatal(err)
	}
	noon := time.Date(2024, 6, 1, 12, 0, 0, 0, time.UTC)
	for _, st := range []struct {
		name, sql string
		args      []any
	}{
		{"key", "select id from log where id = ?", []any{int64(7)}},
		{"hour", "select count(*) from log where at between ? and ?", []any{noon, noon.Add(time.Hour)}},
		{"month", "select count(*) from log where at between ? and ?", []any{noon, noon.AddDate(0, 1, 0)}},
	} {
		for way, run := range map[string]func(context.Context, string, []any, *Result) error{"written": c.runAsWritten, "adapted": c.run} {
			b.Run(st.name+"/"+way, func(b *testing.B) {
				for b.Loop() {
					found := Result{keep: firstRow}
					if err := run(ctx, st.sql, st.args, &found); err != nil || found.Rows[0][0] == int64(0) {
						b.Fatal(found.Rows, err)
					}
				}
			})
		}
	}
}
