package storage

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// migration is a numbered file of SQL.
type migration struct {
	number    int64
	name, sql string
	// undoes says that its name is that of an undoing, though there is nothing that it undoes.
	undoes bool
}

// place names a line of the file as editors take it.
func (m migration) place(line int) string { return fmt.Sprintf("migrations/%s:%d", m.name, line) }

// checksum is blind to what an editor or git does to the ends of lines. It
// covers the whole file, with any part that does not run.
func (m migration) checksum() string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(m.sql)) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))
}

// fileName is what the name of a migration says.
type fileName struct {
	number int64
	// stem is what the files for different databases share, and subject what a
	// migration shares with its undoing.
	stem, subject string
	// only names the database that it is for, if any.
	only string
	// undoWords counts such words as "down". undoes says that one stands where a tool puts it.
	undoWords int
	undoes    bool
}

// numberedName takes Flyway's V and U before the number.
var numberedName = regexp.MustCompile(`^([vu]?)(\d+)(.*)\.sql$`)

func parseFileName(name string) (fileName, error) {
	if strings.HasSuffix(strings.ToLower(name), ".txt") {
		return fileName{}, fmt.Errorf("migration %s ends in .txt, which Windows may hide; rename it to end in .sql", name)
	}
	match := numberedName.FindStringSubmatch(strings.ToLower(name))
	if match == nil {
		return fileName{}, fmt.Errorf("migration %s: its name must begin with its number, as in 001_accounts.sql", name)
	}
	number, err := strconv.ParseInt(match[2], 10, 64)
	if err != nil {
		return fileName{}, fmt.Errorf("migration %s: its number is too long", name)
	}
	f := fileName{number: number, undoes: match[1] == "u"}
	if f.undoes {
		f.undoWords++
	}
	parts := strings.Split(match[2]+match[3], ".")
	f.stem = parts[0]
	for _, part := range parts[1:] {
		f.undoes = f.undoes || isUndoWord(part)
		switch part {
		case sqliteDialect.name, postgresDialect.name:
			f.only = part
		default:
			f.stem += "." + part
		}
	}
	for word := range strings.FieldsFuncSeq(f.stem, func(r rune) bool { return strings.ContainsRune("._- ", r) }) {
		if isUndoWord(word) {
			f.undoWords++
		} else if word != "up" && word != "do" {
			f.subject += word + " "
		}
	}
	return f, nil
}

func isUndoWord(word string) bool {
	return word == "down" || word == "undo" || word == "rollback" || word == "revert"
}

// choose picks a dialect's migrations from the texts of files, by name, and
// sorts them. 001_a.sqlite.sql and 001_a.postgres.sql each beat 001_a.sql, and
// 001_a.down.sql beside them is left out.
func choose(files map[string]string, d *dialect) ([]migration, error) {
	parsed, numbered := map[string]fileName{}, map[int64][]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f, err := parseFileName(name)
		if err != nil {
			return nil, err
		}
		parsed[name], numbered[f.number] = f, append(numbered[f.number], name)
	}
	var chosen []migration
	for _, number := range slices.Sorted(maps.Keys(numbered)) {
		first, byDialect := "", map[string]string{}
		for _, name := range numbered[number] {
			f := parsed[name]
			isUndone := func(other string) bool {
				return parsed[other].subject == f.subject && parsed[other].undoWords < f.undoWords
			}
			if slices.ContainsFunc(numbered[number], isUndone) {
				continue
			}
			if first = cmp.Or(first, name); parsed[first].stem != f.stem || byDialect[f.only] != "" {
				return nil, fmt.Errorf("migrations %s and %s have the same number", first, name)
			}
			byDialect[f.only] = name
		}
		name := cmp.Or(byDialect[d.name], byDialect[""])
		if name == "" {
			return nil, fmt.Errorf("migration %s has no file for this database: add %[1]s.%s.sql", parsed[first].stem, d.name)
		}
		chosen = append(chosen, migration{number, name, files[name], parsed[name].undoes})
	}
	return chosen, nil
}
