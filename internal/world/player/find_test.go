package player

import (
	"slices"
	"testing"
)

func TestFind(t *testing.T) {
	var players []*Player
	for _, id := range []int{0, 1, 2, 3, 7, 105, 200} {
		p := new(Player)
		p.ID, p.Name = id, map[int]string{0: "105", 1: "007", 2: "300", 3: "Ann", 7: "Anna", 105: "Agent44", 200: "200"}[id]
		players = append(players, p)
	}
	for word, want := range map[string]string{
		"0": "105", "#0": "105", "#105": "Agent44", "007": "007", "7": "Anna", "300": "300", "200": "200", "aNN": "Ann",
		"105":  "that number is an id and a name; type #105 for Agent44, or #0 for the player named 105",
		"#300": "no player has the id 300",
		"44":   "no player has the id 44",
		"07":   `no player is named "07"`,
		"+7":   `no player is named "+7"`,
		"#":    `no player is named "#"`,
		"nn":   `no player is named "nn"; it is part of Ann (3), Anna (7)`,
	} {
		var got string
		if p, err := Find(word, slices.Values(players)); err != nil {
			got = err.Error()
		} else {
			got = p.Name
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
