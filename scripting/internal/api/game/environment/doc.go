// Package environment declares the script functions that apply to everyone:
// weather, time, gravity and the rules of the game.
package environment
