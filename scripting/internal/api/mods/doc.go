// Package mods declares the script functions that talk to client mods: typed messages,
// calls, blobs, streams and the secure channel.
package mods
