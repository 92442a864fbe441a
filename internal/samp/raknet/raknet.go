// Package raknet is the transport of SA-MP 0.3.7, a dialect of RakNet 2: the
// handshake, and reliable, ordered and split messages over UDP.
//
// A [Listener] is the server's end and a [Dialer] the client's; both carry
// messages on a [Conn]. Neither owns a socket or a goroutine. The caller hands
// in datagrams with Receive, then calls Flush, which sends what is due and
// says when to call it again. Nothing here is safe for concurrent use.
package raknet

import "time"

// Packet ids: the first byte of an offline datagram or of a message.
const (
	idPing          = 6
	idPong          = 9
	idAskStaticData = 10
	idRequest       = 11
	idAuth          = 12
	idKeepAlive     = 23
	idOpenRequest   = 24
	idOpenReply     = 25
	idCookie        = 26
	idInUse         = 29
	idConnected     = 30
	idFull          = 31
	idDisconnect    = 32
	idAccepted      = 34
	idBanned        = 36
	idWrongPassword = 37
	idStaticData    = 41
)

// isControl tells the transport's own messages from those it only carries.
func isControl(id byte) bool {
	switch id {
	case idPing, idPong, idAskStaticData, idRequest, idAuth, idKeepAlive, idConnected,
		idFull, idDisconnect, idAccepted, idBanned, idWrongPassword, idStaticData:
		return true
	}
	return false
}

const (
	// patience is how long the game's library waits for an ack, a missing
	// message or a handshake. Waiting longer for any of them gains nothing.
	patience = 10 * time.Second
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
