package cluster

import (
	"slices"
	"strings"

	"knight/internal/machine/owner"
	"knight/internal/samp/protocol"
)

// Joining is the id of a player whose join is held.
const Joining = protocol.None

// Sighting is where a player is.
type Sighting struct {
	Server, Name string
	ID           uint16
	// Self says that the player is on this server.
	Self bool
}

// Find looks for a player here, unless elsewhere is set, and then asks every
// other server. No list of players is copied between servers, and the answers include
// held joins. So if two servers hold a join of one name and then ask, at least one
// learns of the other. located gets nil once every server has answered no or expired.
func (n *Node) Find(o *owner.Owner, name string, elsewhere bool, located func(*Sighting), failed func(*Error)) {
	n.begin(o, &call{playerName: name, located: located, failed: failed, start: func(c *call) {
		if s, ok := n.host.Find(name); ok && !elsewhere && s.ID != Joining {
			s.Server, s.Self = n.id, true
			n.endSoon(c, func() { located(&s) })
			return
		}
		if len(n.peers) == 0 || len(name) > protocol.MaxName {
			n.endSoon(c, func() { located(nil) })
			return
		}
		limit := n.expiry
		for _, p := range n.peers {
			c.asked, limit = append(c.asked, p.instance), max(limit, p.expiry)
		}
		c.deadline = n.background.After(2*limit, func() {
			n.fail(c, failure(Timeout, "no answer from %s within %v", n.names(c.asked), 2*limit))
		})
		n.send(Everyone, &frame{kind: find, serial: c.serial, name: name}, n.failIfUnsent(c))
	}})
}

func (n *Node) names(instances []uint64) string {
	var ids []string
	for _, p := range n.peers {
		if slices.Contains(instances, p.instance) {
			ids = append(ids, p.ID)
		}
	}
	return strings.Join(ids, ", ")
}

// repeatSearches asks again, for a server that was disconnected for a moment.
func (n *Node) repeatSearches() {
	for _, c := range n.openCalls() {
		if c.located != nil && len(c.asked) > 0 {
			n.send(Everyone, &frame{kind: find, serial: c.serial, name: c.playerName}, nil)
		}
	}
}

// answerFind needs no gamemode, so it does not wait for a reload.
func (n *Node) answerFind(f *frame) {
	if n.claimed && f.instance != n.instance {
		s, _ := n.host.Find(f.name)
		n.send(f.instance, &frame{kind: found, serial: f.serial, name: s.Name, player: s.ID}, nil)
	}
}

func (n *Node) noteFound(f *frame) {
	switch c := n.open[f.serial]; {
	case c == nil || c.located == nil || len(c.asked) == 0:
	case f.name == "":
		n.noteNotFound(c, f.instance)
	default:
		n.end(c)
		c.located(&Sighting{Server: f.server, Name: f.name, ID: f.player})
	}
}

func (n *Node) noteNotFound(c *call, instance uint64) {
	c.asked = slices.DeleteFunc(c.asked, func(other uint64) bool { return other == instance })
	if len(c.asked) == 0 {
		n.endSoon(c, func() { c.located(nil) })
	}
}
