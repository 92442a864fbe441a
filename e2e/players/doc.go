// Package players tests what a player does and sees: spawning, sync, combat, chat, dialogs,
// menus and textdraws.
package players
