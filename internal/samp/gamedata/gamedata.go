// Package gamedata knows which values exist in GTA San Andreas. Many others
// crash the client that receives them.
//
// The facts were collected from the open.mp server and its manual
// (https://github.com/openmultiplayer).
package gamedata

import "slices"

var (
	fightingStyles = []int{4, 5, 6, 7, 15, 16}
	specialActions = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 20, 21, 22, 23, 24, 25, 68}
	cameraModes    = []int{3, 4, 7, 8, 14, 15, 16, 18, 22, 29, 46, 47, 51, 53, 55, 56, 57, 58, 59, 62, 63, 64}
)

// ValidSkin reports whether id is one of the game's own skins. 74 is unused, and
// clients show skin 0 for it.
func ValidSkin(id int) bool { return id >= 0 && id <= 311 }

// ValidFightingStyle reports whether id is a style of unarmed combat.
func ValidFightingStyle(id int) bool { return slices.Contains(fightingStyles, id) }

// ValidSpecialAction reports whether id is a special action. 0 is none.
func ValidSpecialAction(id int) bool { return slices.Contains(specialActions, id) }

// RelayableCameraMode reports whether other clients can safely be told of a mode.
func RelayableCameraMode(mode int) bool { return slices.Contains(cameraModes, mode) }

// at returns the zero value for an index outside the table.
func at[T any](table []T, i int) (entry T) {
	if i >= 0 && i < len(table) {
		return table[i]
	}
	return entry
}
