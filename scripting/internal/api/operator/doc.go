// Package operator declares the script functions for running a server: its
// settings, the console, RCON, connections and bans.
package operator
