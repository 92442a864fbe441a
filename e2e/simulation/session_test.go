package simulation

// Invariant: each connect has one disconnect, and each end has a reason that is true.

import (
	"errors"
	"strings"

	"knight/client"
	"knight/internal/world/player"
)

// session is the server's account of a visit.
type session struct {
	id, joins         int
	connected, kicked bool
	reason            player.Reason
	causes            []string
}

// connected also takes the digits of the player's score, money and the like, which an
// earlier holder of the id must not have left behind.
func (v *visit) connected(id, traces int) {
	s := &v.session
	if s.connected || len(s.causes) > 0 {
		v.g.failf("%s connected twice", v.name)
	}
	if traces != 0 {
		v.g.failf("%s has inherited %06d with id %d", v.name, traces, id)
	}
	s.id, s.connected = id, true
}

func (v *visit) disconnected(reason int) {
	v.session.connected, v.session.reason = false, player.Reason(reason)
}

// left is called when the server logs the leave, which is after the gamemode has heard of it.
func (v *visit) left(cause string) {
	v.session.causes = append(v.session.causes, cause)
	if v.session.connected {
		v.g.failf("%s left without a disconnect", v.name)
	}
}

func (v *visit) checkEnd() {
	g, s := v.g, &v.session
	if s.connected || s.joins > 1 || len(s.causes) != s.joins || (v.ID() >= 0 && s.joins == 0) {
		g.failf("%s, which knows itself as player %d, has the session %+v", v.name, v.ID(), *s)
	}
	if !v.over() {
		g.failf("%s has not noticed the end of its connection", v.name)
	}
	if s.joins == 0 || len(s.causes) == 0 {
		g.tally["visits that never joined"]++
		return
	}
	var kind string
	var fair bool
	reason, harsh := player.Kicked, !g.conditions.mild
	switch cause := s.causes[0]; {
	case strings.HasPrefix(cause, "kicked by the gamemode at main.js:"):
		kind, fair = "kicks", s.kicked
	case cause == "closed the connection": // which a bot also does when it gives up
		kind, reason, fair = "quits", player.Quit, v.quit || harsh
		if v.quitQuickly {
			v.delivery.acked = len(v.delivery.sent)
		}
		v.checkAcked()
	case strings.HasSuffix(cause, "for 10 s"), strings.HasSuffix(cause, "from the same port"):
		kind, reason, fair = "timeouts", player.TimedOut, v.crashed || v.quit || harsh
		v.checkAcked()
	}
	g.tally[kind]++
	if !fair || (s.reason != reason && !g.restarted) {
		g.failf("%s left with reason %d and the cause %q, and says: %v", v.name, s.reason, s.causes[0], v.Err())
	}
	if kind == "kicks" && errors.Is(v.Err(), client.ErrClosed) && !v.quit && !v.crashed {
		g.tally["kicks that the bot was told of"]++
	}
	// A goodbye can be lost, and then the bot times out.
	if err := v.Err(); !v.crashed && !v.quit && !errors.Is(err, client.ErrClosed) && !errors.Is(err, client.ErrTimeout) {
		g.failf("%s left with the cause %q, and says: %v", v.name, s.causes[0], err)
	}
}
