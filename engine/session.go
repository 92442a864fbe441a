package engine

import (
	"time"

	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/internal/world/player"
)

// session is a connection that has passed the transport's handshake.
type session struct {
	conn *raknet.Conn
	// player is nil until the client has joined.
	player *player.Player
	// promise is the id that the handshake told the client.
	promise *player.Promise
	// hold is set while the gamemode decides on the join. The inbox waits.
	hold *player.Hold
	// end is set once the connection has ended. The inbox is still handled.
	end       *raknet.End
	scheduled bool
}

func sessionOf(c *raknet.Conn) *session {
	if c.Owner == nil {
		c.Owner = &session{conn: c}
	}
	return c.Owner.(*session)
}

func (e *Engine) schedule(s *session) {
	if !s.scheduled && s.hold == nil {
		s.scheduled = true
		e.ready.push(s)
	}
}

func (e *Engine) ended(c *raknet.Conn, end raknet.End) {
	defer e.world.Survive()
	s := sessionOf(c)
	s.end = &end
	s.promise.Cancel()
	if s.hold != nil {
		s.hold.Forget()
	}
	if s.player != nil {
		if !s.player.Leaving() {
			e.lost[c.Addr()] = s.player
		}
		e.schedule(s)
		return
	}
	if end.Kind == raknet.Dropped || end.Kind == raknet.TimedOut {
		e.logRefusal(c.Addr(), end.Cause)
	}
	if s.scheduled {
		// Otherwise a long pause would fill the queue with clients that have given up.
		e.ready.remove(s)
	}
}

// handleNext handles one message of the session whose turn it is, so that no
// client's backlog holds up another.
func (e *Engine) handleNext(time.Time) bool {
	if e.world.Paused() || e.ready.len() == 0 {
		return false
	}
	s := e.ready.pop()
	s.scheduled = false
	if s.player != nil && s.player.Leaving() {
		return true
	}
	if s.player == nil && e.lost[s.conn.Addr()] != nil {
		e.schedule(s) // a client that is back after a crash would find its name in use
		return true
	}
	if s.player != nil && s.conn.Behind() {
		s.scheduled, e.behind = true, append(e.behind, s)
		return true
	}
	m, ok := s.conn.Next()
	if ok {
		e.handle(s, m)
	}
	switch {
	case s.conn.Pending():
		e.schedule(s)
	case s.end != nil && s.player != nil:
		s.player.Leave(departure(*s.end))
	}
	return true
}

// discardStale empties the inboxes of players who wait for a restart, so that their clients
// keep being acked. Newcomers keep their place in the queue.
func (e *Engine) discardStale() {
	for range e.ready.len() {
		s := e.ready.pop()
		if s.player == nil || !s.player.Away() {
			e.ready.push(s)
			continue
		}
		s.scheduled = false
		for s.conn.Pending() {
			s.conn.Next()
		}
		if s.end != nil {
			s.player.Leave(departure(*s.end))
		}
	}
}

func departure(end raknet.End) player.Departure {
	reason := player.Kicked
	switch end.Kind {
	case raknet.Left:
		reason = player.Quit
	case raknet.TimedOut:
		reason = player.TimedOut
	}
	return player.Departure{Reason: reason, Cause: end.Cause}
}

func (e *Engine) handle(s *session, m raknet.Incoming) {
	defer e.world.Survive() // here, so that the rest of the inbox still gets its turn
	if s.player == nil {
		frame, err := e.codec.Parse(m.Body, m.Bits)
		if err == nil && protocol.IsJoin(frame.Kind) {
			e.join(s, frame)
			return
		}
	}
	e.world.Players.Receive(s.player, m.At, m.Body, m.Bits)
}
