// Package vehicles tests seats, trailers, wrecks and spectators on a whole
// server, with what game clients send and what gamemodes call.
package vehicles
