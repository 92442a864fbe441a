package ban

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAgreedVersion1(t *testing.T) {
	const fixture = "testdata/shared1.json"
	a, err := readAgreed(fixture)
	if err != nil || a.Revision != 7 || a.entries[Target{name: "bot_two"}].Name != "Bot_Two" {
		t.Fatalf("got %+v, %v", a, err)
	}
	path := filepath.Join(t.TempDir(), "shared.json")
	if err := a.write(path); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(path)
	if want, _ := os.ReadFile(fixture); !bytes.Equal(got, want) {
		t.Errorf("wrote\n%s", got)
	}
	_ = os.WriteFile(path, []byte(`{"version":2,"bans":{}}`), 0o600)
	if _, err := readAgreed(path); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer file gives %v", err)
	}
}

func TestChangesOfBothSidesAreMerged(t *testing.T) {
	// One character is a list: - lacks the ban, and a digit is its expiry.
	target := Target{name: "bot"}
	list := func(c byte) map[Target]Entry {
		if c == '-' {
			return nil
		}
		return map[Target]Entry{target: {Target: target, Expires: time.Unix(int64(c), 0)}}
	}
	// The base, ours and theirs, and what ours becomes.
	for _, c := range []string{
		"--5 5", "-5- 5", "55- -", "5-5 -", "553 3", "535 3", "5-- -",
		"-35 5", "-53 5", "5-3 3", "53- 3", "573 7", "537 7",
	} {
		ours := index{entries: list(c[1])}
		ours.apply(incoming(list(c[0]), ours.entries, list(c[2])))
		if len(differences(ours.entries, list(c[4]))) > 0 {
			t.Errorf("%s: got %v", c, ours.entries)
		}
	}
}
