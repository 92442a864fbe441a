// Package streaming declares the script functions of the streamer: dynamic objects,
// pickups, checkpoints, icons, labels and areas.
package streaming
