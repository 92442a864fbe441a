package storage

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func emptySQLite(t testing.TB) *sqliteConn {
	path := filepath.Join(t.TempDir(), FileName)
	if err := createPrivate(path); err != nil {
		t.Fatal(err)
	}
	c, err := openSQLite(path, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.close)
	return c
}

// TestRewritingKeepsAStatementValid leaves each run of words out of some statements.
func TestRewritingKeepsAStatementValid(t *testing.T) {
	ctx, c := context.Background(), emptySQLite(t)
	if err := c.script(ctx, "create table t (id integer, day date)"); err != nil {
		t.Fatal(err)
	}
	for _, whole := range []string{
		"select id from t where not t . day not between ? and date ( ? ) or ( day , id ) < ( ? , 1 ) order by 1",
		"select cast ( ? as date ) from t where day in ( ? , '2024-03-05' ) and ( ? ) not in ( ? ) and current_date = day",
		"create table u ( id int ( 11 ) not null auto_increment , b bool default 'f' , n numeric ( 5 , 2 ) , primary key ( id ) )",
		"alter table t add column j json default null",
	} {
		words := strings.Fields(whole)
		for from := 1; from < len(words); from++ {
			for to := from; to <= len(words); to++ {
				sql := strings.Join(slices.Concat(words[:from], words[to:]), " ")
				args := slices.Repeat([]any{time.Unix(0, 0)}, strings.Count(sql, "?"))
				adapted, err := c.adapt(ctx, sql, args)
				if err != nil || c.runAsWritten(ctx, "explain "+sql, args, &Result{keep: firstRow}) != nil {
					continue
				}
				if err := c.runAsWritten(ctx, "explain "+adapted, args, &Result{keep: firstRow}); err != nil {
					t.Errorf("%s\nbecame %s: %v", sql, adapted, err)
				}
			}
		}
	}
}

// BenchmarkSQLiteStatements compares statements as written with what Knight makes of them,
// on a table with a row for every half minute of a year.
func BenchmarkSQLiteStatements(b *testing.B) {
	ctx, c := context.Background(), emptySQLite(b)
	err := c.script(ctx, `create table log (id integer primary key, at timestamp); create index log_at on log (at);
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
