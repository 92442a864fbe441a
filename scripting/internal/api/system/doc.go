// Package system declares the script functions about the script itself: its start
// and stop, state that outlives reloads, timers and the log.
package system
