// Package world tests objects, pickups, actors, labels, zones and the streamer, and compares
// Knight with recordings of open.mp.
package world
