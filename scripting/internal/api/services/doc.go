// Package services declares the script functions that reach outside the game: the
// database, files, passwords and the cluster.
package services
