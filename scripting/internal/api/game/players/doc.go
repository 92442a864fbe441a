// Package players declares the script functions for players: joining, classes,
// movement, status, weapons, animations and the camera.
package players
