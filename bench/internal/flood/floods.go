// Package flood makes the traffic that Knight's guards are tested with, and
// judges what comes back. It has no socket and no clock, so the same floods run
// in virtual time and in a network namespace.
package flood

import "time"

// The passwords of the server under test.
const (
	Password     = "open sesame"
	RconPassword = "a long password for RCON"
)

// Flood is one kind of hostile traffic.
type Flood struct {
	Name string
	// Forged floods get no answers from the server, so their addresses stay unproven.
	Forged bool
	// Bulky floods fill each datagram.
	Bulky bool

	// next sends one datagram from an address that has no connection.
	next func(*Run)
	// opened is called when one of those has been given a connection.
	opened func(*Run, *peer)

	// clients is how many join. away is how long they wait to come back after a disconnect.
	clients int
	away    time.Duration
	// abuse sends one datagram of a client that misuses its connection.
	abuse     func(*Run, *peer)
	neverAcks bool // its clients ack nothing
	// ends is part of the reason for which the server must disconnect them.
	ends string
}

// All lists the floods. Those whose effects last longest come first.
var All = []Flood{
	{Name: "handshakes, forged", Forged: true, next: guessCookie},
	{Name: "handshakes, 4,096 addresses", next: requestCookie},
	{Name: "half-open connections", next: requestCookie, opened: finishHandshake, abuse: fillBuffers},
	{Name: "server passwords", next: requestCookie, opened: guessPassword},
	{Name: "joins, 256 addresses", clients: 256},
	{Name: "random bytes, forged", Forged: true, next: forgeNoise},
	{Name: "queries", Forged: true, next: ask},
	{Name: "RCON passwords by query", Forged: true, next: guessRconByQuery},
	{Name: "RCON passwords in the game", clients: 32, away: comeBack, abuse: guessRcon},
	{Name: "every kind of RPC", clients: len(kinds), away: comeBack, abuse: repeatKind},
	{Name: "random bytes, joined", clients: 1, away: comeBack, abuse: sendNoise},
	{Name: "wide ack ranges", Bulky: true, clients: 1, away: comeBack, abuse: ackWidely, neverAcks: true, ends: "flooded"},
	{Name: "splits that never finish", Bulky: true, clients: 16, away: comeBack, abuse: startSplit, ends: "unfinished"},
	{Name: "ordering holes", Bulky: true, clients: 16, away: comeBack, abuse: skipAhead, ends: "held back"},
	{Name: "clients that never ack", clients: 16, away: comeBack, abuse: askForReplies, neverAcks: true, ends: "unacknowledged"},
}

const comeBack = 3 * time.Second
