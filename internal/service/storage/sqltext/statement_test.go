package sqltext

import (
	"strings"
	"testing"
)

func TestComposeTellsReadsFromWrites(t *testing.T) {
	s := Postgres
	for sql, want := range map[string]string{
		"-- update\n SELECT 'delete;' as \"insert\"":          "reads",
		"with a as (select 1) select replace(x, y, z) from a": "reads",
		"with a as (delete from t returning *) select 1":      "changes",
		"Update t set n = E'\\';' where j ? 'k';;":            "changes",
		"select last_insert_rowid()":                          "",
		"do $x$ begin perform $1; end $x$":                    "",
	} {
		st, err := s.Compose([]string{sql})
		if err != nil || st.Reads != (want == "reads") || st.Changes != (want == "changes") {
			t.Errorf("%s: %+v, %v; want %q", sql, st, err, want)
		}
	}
}

// FuzzCompose wants a value to stay out of the SQL, whatever is around it.
func FuzzCompose(f *testing.F) {
	f.Add("select 1 where a not in (", ")", true, uint8(0))
	f.Add("select $a$ E'\\", "/* ' */", false, uint8(2))
	f.Add("in", "$", false, uint8(1))
	f.Fuzz(func(t *testing.T, before, after string, postgres bool, items uint8) {
		const secret = "\x00secret"
		s := SQLite
		if postgres {
			s = Postgres
		}
		var value any = secret
		if want := int(items % 4); want < 3 {
			value = []any{secret, secret}[:want]
		}
		if st, err := s.Compose([]string{before, after}, value); err == nil && strings.Contains(st.SQL, secret) {
			t.Errorf("the value is in %q", st.SQL)
		}
	})
}
