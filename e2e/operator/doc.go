// Package operator tests the console, RCON, bans, settings, restarts and the admin page.
package operator
