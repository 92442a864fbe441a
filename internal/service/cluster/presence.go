package cluster

import (
	"cmp"
	"slices"
	"time"

	"knight/internal/machine/owner"
	"knight/internal/machine/timer"
)

const maxPeers = 1024

// Server is what a server tells the others of itself.
type Server struct {
	ID, Name            string
	Players, MaxPlayers int
	// Self says that it is this one.
	Self bool
}

// peer is one process whose heartbeat has arrived. Two may have one id: by
// mistake, or because one has died and the other is its restart.
type peer struct {
	Server
	instance        uint64
	topics          []string
	expiry, silence time.Duration
	// turn says when it was last chosen for a request.
	turn uint64
}

type presence struct {
	self peer
	// peers are the others, with the latest heartbeat at the end.
	peers   []*peer
	turns   uint64
	started time.Time
	expiry  time.Duration
	// claimed says that this node uses its id. idTaken says that another server has the id, and that this was logged.
	claimed, idTaken        bool
	heartbeat, topicsUpdate *timer.Timer
	probes                  uint64
}

// Servers lists the live servers by id.
func (n *Node) Servers(o *owner.Owner, listed func([]Server), failed func(*Error)) {
	n.begin(o, &call{failed: failed, start: func(c *call) {
		var list []Server
		for _, p := range n.members() {
			list = append(list, p.Server)
		}
		n.endSoon(c, func() { listed(list) })
	}})
}

// members has one entry for each id, this node's included.
func (n *Node) members() []*peer {
	n.self.Server = n.host.Status()
	n.self.ID, n.self.Self, n.self.instance = n.id, true, n.instance
	list := append(slices.Clone(n.peers), &n.self)
	slices.Reverse(list)
	slices.SortStableFunc(list, func(a, b *peer) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(list, func(a, b *peer) bool { return a.ID == b.ID })
}

func (n *Node) linked() bool { return n.heartbeat != nil && n.outage == nil }

// period is the time between two heartbeats.
func (n *Node) period() time.Duration { return min(n.expiry/6, time.Second) }

func (n *Node) sendHeartbeat() {
	if !n.linked() {
		return
	}
	n.announce(Everyone)
	n.probes++
	n.send(n.instance, &frame{kind: probe, serial: n.probes}, nil)
}

func (n *Node) announce(to uint64) {
	if n.claimed && n.linked() {
		s := n.host.Status()
		n.send(to, &frame{
			kind: here, started: uint64(n.started.UnixMilli()), limit: n.expiry,
			name: s.Name, players: uint16(s.Players), maxPlayers: uint16(s.MaxPlayers), topics: n.self.topics,
		}, nil)
	}
}

func (n *Node) handlersChanged() {
	if n.heartbeat != nil && !n.topicsUpdate.Pending() {
		n.topicsUpdate = n.game.After(0, n.announceTopics)
	}
}

// publishHandlers announces a change of the handlers without waiting for its timer. During a reload the
// others keep the old list, so that their requests come and wait.
func (n *Node) publishHandlers() {
	if n.topicsUpdate.Pending() && !n.host.Paused() {
		n.topicsUpdate.Stop()
		n.announceTopics()
	}
}

func (n *Node) announceTopics() {
	n.self.topics = n.handledTopics()
	n.announce(Everyone)
}

func (n *Node) notePresence(f *frame) {
	switch own := f.instance == n.instance; {
	case own && f.kind == probe && f.serial == n.probes:
		n.countSilence()
	case own:
	case f.kind == hello:
		n.announce(f.instance)
	case f.kind == here:
		n.notePeer(f)
	case f.kind == bye:
		if i := n.indexOf(f.instance); i >= 0 {
			n.removePeer(n.peers[i], "it said goodbye")
		}
	}
}

func (n *Node) indexOf(instance uint64) int {
	return slices.IndexFunc(n.peers, func(p *peer) bool { return p.instance == instance })
}

func (n *Node) notePeer(f *frame) {
	p := &peer{instance: f.instance}
	switch i := n.indexOf(f.instance); {
	case i >= 0:
		p = n.peers[i]
		n.peers = slices.Delete(n.peers, i, i+1)
	case len(n.peers) >= maxPeers:
		n.warn("ignored a server: the cluster has too many", "server", f.server, "limit", maxPeers)
		return
	case f.server != n.id:
		n.log.Info("server joined the cluster", "server", f.server)
	}
	p.Server = Server{ID: f.server, Name: f.name, Players: int(f.players), MaxPlayers: int(f.maxPlayers)}
	p.topics, p.expiry, p.silence = f.topics, f.limit, 0
	n.peers = append(n.peers, p)
	if f.server != n.id {
		return
	}
	// If two servers use one id, the older keeps it.
	older := cmp.Or(cmp.Compare(uint64(n.started.UnixMilli()), f.started), cmp.Compare(n.instance, f.instance)) < 0
	if n.claimed && older {
		n.announce(f.instance)
		return
	}
	if n.claimed {
		n.releaseID()
		n.failCalls(n.unavailable(), func(*call) bool { return true })
	}
	if !n.idTaken {
		n.idTaken = true
		n.log.Error("another server has this cluster.id, so this one stays out of the cluster until that one has gone", "id", n.id)
	}
}

// claim starts to use the id, unless another server does.
func (n *Node) claim() {
	if n.claimed || slices.ContainsFunc(n.peers, func(p *peer) bool { return p.ID == n.id }) {
		return
	}
	n.claimed, n.idTaken = true, false
	n.log.Info("joined the cluster", "id", n.id)
	n.announce(Everyone)
}

func (n *Node) releaseID() {
	if n.claimed && n.linked() {
		n.send(Everyone, &frame{kind: bye}, nil)
	}
	n.claimed = false
}

// countSilence runs when this node's latest probe has come back. Silence is
// counted only here, so that a stalled loop or link does not make all others seem dead.
func (n *Node) countSilence() {
	for _, p := range slices.Clone(n.peers) {
		p.silence += n.period()
		if p.silence >= max(p.expiry, 3*n.period()) {
			n.removePeer(p, "it fell silent")
		}
	}
	n.repeatSearches()
}

// resetSilence gives the others their full time to come back after an outage.
func (n *Node) resetSilence() {
	for _, p := range n.peers {
		p.silence = 0
	}
}

func (n *Node) removePeer(p *peer, cause string) {
	n.peers = slices.DeleteFunc(n.peers, func(other *peer) bool { return other == p })
	if p.ID != n.id {
		n.log.Info("server left the cluster", "server", p.ID, "cause", cause)
	} else if !n.warmUp.Pending() {
		n.claim()
	}
	for _, c := range n.openCalls() {
		switch {
		case !slices.Contains(c.asked, p.instance):
		case c.located != nil:
			n.noteNotFound(c, p.instance)
		default:
			n.fail(c, failure(ServerGone, "%s left the cluster before it answered", p.ID))
		}
	}
}
