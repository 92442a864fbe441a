// Command floods starts a knightd in a network namespace of its own, floods it
// in each way while honest bots play, and fails if a promise of
// docs/reference/details/security.md is broken. Nothing can leave that namespace. It needs Linux.
package main
