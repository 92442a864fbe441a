package textfile

import "testing"

func TestShortNamesHaveInnocentNeighbours(t *testing.T) {
	for name, want := range map[string]bool{
		"bans.json.txt": true, "bans (1).json": true, "ban.json": true, "bans.jsno": true,
		"bank.json": false, "vans.json": false, "bars.json": false, "bands.json": false,
	} {
		if got := isMistakeFor(name, "bans.json"); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
