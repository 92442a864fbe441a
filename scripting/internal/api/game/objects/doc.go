// Package objects declares the script functions for objects: global, per-player and worn.
package objects
