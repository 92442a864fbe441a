// Package hostile tests that nothing a player sends can crash the server or another
// player's game.
package hostile
