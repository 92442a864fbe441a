// Package raknet is the transport of SA-MP 0.3.7, a dialect of RakNet 2: the
// handshake, and reliable, ordered and split messages over UDP.
//
// A [Listener] is the server's end and a [Dialer] the client's; both carry
// messages on a [Conn]. Neither owns a socket or a goroutine. The caller hands
// in datagrams with Receive, then calls Flush, which sends what is due and
// says when to call it again. Nothing here is safe for concurrent use.
package raknet

import "time"

const (
	// peerTimeout is how long the game's library waits for an ack, a missing
	// message or a handshake. Waiting longer for any of them gains nothing.
	peerTimeout = 10 * time.Second
	// joinTime runs from the open reply to Admit.
	joinTime = 30 * time.Second
	// closeTime bounds each half of a close: the last messages, and the goodbye.
	closeTime = 3 * time.Second
	// heartbeat is the interval of pings, and of keep-alives when idle.
	heartbeat = 5 * time.Second

	channels = 32
	// halfRange divides 16-bit counters into those ahead and those behind.
	halfRange = 1 << 15
	// entryCost is charged for each buffered message on top of its body, so
	// that a bound in bytes also bounds tiny messages.
	entryCost = 64
)

// due reports whether a timer is set and has run out.
func due(timer, now time.Time) bool { return !timer.IsZero() && !now.Before(timer) }

func byteLen(bits int) int { return (bits + 7) / 8 }
