package ban

import (
	"os"
	"testing"
	"time"
)

func TestImportKeepsTheLongerBan(t *testing.T) {
	dir := t.TempDir()
	data, _ := os.ReadFile(fixture)
	if err := os.WriteFile(Path(dir), data, 0o600); err != nil {
		t.Fatal(err)
	}
	entry := func(text string, expires time.Time) Entry {
		target, _ := ParseTarget(text)
		return Entry{Target: target, Reason: "imported", Expires: expires}
	}
	soon := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	n, err := Import(dir, []Entry{entry("198.51.100.7", soon), entry("192.0.2.16/28", soon), entry("Bot", soon), entry("BOT", time.Time{})})
	entries, _ := readFile(Path(dir))
	if n != 2 || err != nil || len(entries) != 4 || entries[0].Name != "Bot_One" || !entries[2].Expires.Equal(soon) || !entries[3].Expires.IsZero() {
		t.Errorf("added %d, %v: %+v", n, err, entries)
	}
}
