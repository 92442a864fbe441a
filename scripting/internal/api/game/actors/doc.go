// Package actors declares the script functions for actors, the characters that no player controls.
package actors
