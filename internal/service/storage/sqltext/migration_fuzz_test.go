package sqltext

import (
	"strings"
	"testing"
)

// FuzzMigrations reads a folder of two files.
func FuzzMigrations(f *testing.F) {
	f.Add("001_a.sql", "create trigger t after insert on a begin select 1; end; -- a", "2_b.sqlite.sql", "select '\u00a0' /* a */", false)
	f.Add("1.postgres.sql", "create function f() as $a$ begin end $a$; select E'\\''", "1.sql", "commit", true)
	f.Fuzz(func(t *testing.T, name, text, otherName, otherText string, postgres bool) {
		d := SQLite
		if postgres {
			d = Postgres
		}
		files := map[string]string{name: text, otherName: otherText}
		chosen, _ := ChooseMigrations(files, d)
		for i, m := range chosen {
			if m.sql != files[m.Name] || (i > 0 && m.Number <= chosen[i-1].Number) {
				t.Errorf("chose %+v", chosen)
			}
			statements, _ := m.Statements(d)
			for _, st := range statements {
				if !strings.Contains(m.sql, st.SQL) || st.Line > 1+LinesIn(m.sql) {
					t.Errorf("found %+v in %q", st, m.sql)
				}
			}
		}
	})
}
