package storage

import (
	"strings"
	"testing"
)

// FuzzMigrations reads a folder of two files.
func FuzzMigrations(f *testing.F) {
	f.Add("001_a.sql", "create trigger t after insert on a begin select 1; end; -- a", "2_b.sqlite.sql", "select '\u00a0' /* a */", false)
	f.Add("1.postgres.sql", "create function f() as $a$ begin end $a$; select E'\\''", "1.sql", "commit", true)
	f.Fuzz(func(t *testing.T, name, text, otherName, otherText string, postgres bool) {
		d := &sqliteDialect
		if postgres {
			d = &postgresDialect
		}
		files := map[string]string{name: text, otherName: otherText}
		chosen, _ := choose(files, d)
		for i, m := range chosen {
			if m.sql != files[m.name] || (i > 0 && m.number <= chosen[i-1].number) {
				t.Errorf("chose %+v", chosen)
			}
			statements, _ := m.statements(d)
			for _, st := range statements {
				if !strings.Contains(m.sql, st.sql) || st.line > 1+linesIn(m.sql) {
					t.Errorf("found %+v in %q", st, m.sql)
				}
			}
		}
	})
}
