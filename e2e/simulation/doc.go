// Package simulation plays whole games from a seed: the real server and real
// bots, on a bad network in virtual time. Its tests hold each game to the
// invariants in docs/reference/details/proofs.md.
package simulation
