// Package gamemodes holds the benchmark's gamemode, for knightd and in Pawn.
package gamemodes

import _ "embed" // for the script

// JavaScript is knightd's.
//
//go:embed bench.js
var JavaScript string

// Soak goes after JavaScript, and uses more of the world.
//
//go:embed soak.js
var Soak string
