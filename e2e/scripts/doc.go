// Package scripts tests how a gamemode runs: loading, reloading, errors, limits and globals.
package scripts
