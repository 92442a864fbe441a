// Package markers declares the script functions that mark a place on the map:
// checkpoints, gang zones, 3D labels, map icons and pickups.
package markers
