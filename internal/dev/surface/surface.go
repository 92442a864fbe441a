// Package surface reads what Knight offers to authors from its declarations, as
// lines of text, and compares them with the lines that were promised.
// docs/internals/compatibility.md explains the promise; TestSurface in e2e/surface gathers the lines.
package surface

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// RecordCommand adds new facts to the files.
const RecordCommand = "go test ./e2e/surface -record"

// Facts are lines of the form "subject: what holds for it". Each is worded so
// that it stays true when the subject grows in a way that breaks nobody.
type Facts map[string]bool

// Add notes one fact.
func (f Facts) Add(subject, format string, args ...any) {
	f[subject+": "+fmt.Sprintf(format, args...)] = true
}

// addCounts notes each number of arguments that a call may have.
func (f Facts) addCounts(subject string, fewest, most int) {
	for n := fewest; n <= most; n++ {
		f.Add(subject, "takes %d", n)
	}
}

// Check compares the facts with a file. With record it first adds those that the
// file lacks. It never drops or changes a line.
func (f Facts) Check(path string, record bool) error {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	promised := Facts{}
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSpace(line)
		if line != "" {
			promised[line] = true
		}
	}
	added := slices.DeleteFunc(f.sorted(), func(line string) bool { return promised[line] })
	if broken := slices.DeleteFunc(promised.sorted(), f.imply); len(broken) > 0 {
		// Nothing is recorded, or a changed fact would be promised in both its forms.
		return fmt.Errorf("%s promises what no longer holds, and authors rely on it. Bring back:%s%s",
			path, listed("-", broken), listed("+", added))
	}
	maps.Copy(promised, f)
	switch want := strings.Join(promised.sorted(), "\n") + "\n"; {
	case want == string(text):
		return nil
	case record:
		return os.WriteFile(path, []byte(want), 0o644)
	case len(added) == 0:
		return fmt.Errorf("%s is out of order. Run: %s", path, RecordCommand)
	}
	return fmt.Errorf("%s lacks these. To promise them for good, run: %s%s", path, RecordCommand, listed("+", added))
}

func (f Facts) sorted() []string { return slices.Sorted(maps.Keys(f)) }

func listed(mark string, lines []string) (text string) {
	const most = 40
	for _, line := range lines[:min(len(lines), most)] {
		text += "\n" + mark + " " + line
	}
	if len(lines) > most {
		text += fmt.Sprintf("\n%s and %d more", mark, len(lines)-most)
	}
	return text
}
