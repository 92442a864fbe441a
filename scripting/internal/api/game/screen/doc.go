// Package screen declares the script functions for a player's screen: chat, game
// text, dialogs, menus and textdraws.
package screen
