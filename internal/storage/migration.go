package storage

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// migration is a numbered file of SQL.
type migration struct {
	number    int64
	name, sql string
}

// checksum is blind to what an editor or git does to the ends of lines.
func (m migration) checksum() string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(m.sql)) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))
}

// endsTransaction finds an end that closes no trigger or function, and so commits.
func endsTransaction(statements [][]string) bool {
	inBody := false
	for _, words := range statements {
		if words[0] == "end" && !inBody {
			return true
		}
		inBody = words[0] != "end" && (inBody || words[0] == "create" && slices.Contains(words, "begin"))
	}
	return false
}

// choose picks a dialect's migrations from the texts of files, by name, and
// sorts them. 001_a.sqlite.sql and 001_a.postgres.sql each beat 001_a.sql.
func choose(files map[string]string, d *dialect) ([]migration, error) {
	type twins struct {
		stem  string
		names map[string]string // by dialect, or "" for both
	}
	numbered := map[int64]twins{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(strings.ToLower(name), ".txt") {
			return nil, fmt.Errorf("migration %s ends in .txt, which Windows may hide; rename it to end in .sql", name)
		}
		stem, only := strings.ToLower(name[:max(0, len(name)-len(".sql"))]), ""
		for _, known := range []string{sqliteDialect.name, postgresDialect.name} {
			if rest, ok := strings.CutSuffix(stem, "."+known); ok {
				stem, only = rest, known
			}
		}
		number, err := strconv.ParseInt(stem[:len(stem)-len(strings.TrimLeft(stem, "0123456789"))], 10, 64)
		if err != nil {
			return nil, fmt.Errorf("migration %s: its name must begin with its number, as in 001_accounts.sql", name)
		}
		if _, known := numbered[number]; !known {
			numbered[number] = twins{stem, map[string]string{}}
		}
		if first := numbered[number]; first.stem != stem || first.names[only] != "" {
			return nil, fmt.Errorf("migrations %s and %s have the same number", slices.Min(slices.Collect(maps.Values(first.names))), name)
		}
		numbered[number].names[only] = name
	}
	var chosen []migration
	for _, number := range slices.Sorted(maps.Keys(numbered)) {
		t := numbered[number]
		name := cmp.Or(t.names[d.name], t.names[""])
		if name == "" {
			return nil, fmt.Errorf("migration %s has no file for this database: add %s.%s.sql", t.stem, t.stem, d.name)
		}
		var o outline
		o.scan(files[name], d == &postgresDialect)
		switch {
		case len(o.statements) == 0:
			// Or a file that was only just created would count as run.
			return nil, fmt.Errorf("migration %s has no statement yet; if it needs none, write select 1", name)
		case o.hidden != 0:
			return nil, fmt.Errorf("migration %s "+hiddenAdvice, name, o.hidden)
		case slices.ContainsFunc(o.statements, controlsTransaction), endsTransaction(o.statements):
			return nil, fmt.Errorf("migration %s begins or ends a transaction; leave that out, since it runs in one", name)
		case strings.Contains(files[name], "\x00"):
			return nil, fmt.Errorf("migration %s has a NUL character", name)
		}
		chosen = append(chosen, migration{number, name, files[name]})
	}
	return chosen, nil
}
