// Package cluster joins servers into a network: messages, requests and
// presence. It knows neither JavaScript nor NATS. Values are bytes, and a
// server that is alone runs the same code over a loopback link.
package cluster

import (
	"cmp"
	"errors"
	"log/slog"
	"time"

	"knight/internal/logging"
	"knight/internal/machine/timer"
)

const (
	// warmUpTime is how long a server that has connected listens for the others.
	warmUpTime = 250 * time.Millisecond
	// firstContact is how long calls wait for the first connection. A gamemode has 5 s to start.
	firstContact = 3 * time.Second
)

// Host is the server that a node represents.
type Host interface {
	// Status leaves ID and Self to the node.
	Status() Server
	// Find looks for a player, or for a join that is held. It leaves Server and Self to the node.
	Find(name string) (Sighting, bool)
	// Paused reports whether the game's timers wait.
	Paused() bool
}

// Options are what a node is made from.
type Options struct {
	Host Host
	// ID is the server's name in the network. It may be empty until [Node.Join].
	ID string
	// The timers of Game wait while no gamemode is ready, and those of Background do not.
	Game, Background *timer.Queue
	Log              *slog.Logger
}

// Node is one server's part in the network. It belongs to the world's goroutine.
type Node struct {
	host             Host
	game, background *timer.Queue
	log              *slog.Logger
	warnings         *logging.Limiter

	id string
	// instance distinguishes this process from any other with the same id.
	instance uint64
	link     Link
	// outage is why the link is down, or nil.
	outage error
	// warmUp runs while calls wait for the link, and for the first heartbeats of the other servers.
	warmUp *timer.Timer
	closed bool

	presence
	calls
	inbox
	topics
}

// New returns a node that is alone. It runs nothing until it is used.
func New(o Options) *Node {
	n := &Node{
		host: o.Host, game: o.Game, background: o.Background, log: o.Log,
		warnings: logging.NewLimiter(0.2, 5), id: cmp.Or(o.ID, "local"), instance: 1,
	}
	n.link, n.claimed = &loopback{timers: o.Background, node: n}, true
	return n
}

// ID is the server's name in the network.
func (n *Node) ID() string { return n.id }

// Membership is how a node takes part in a network.
type Membership struct {
	ID string
	// Instance is random, and not [Everyone].
	Instance uint64
	// Expiry is how long the others count it as alive without a heartbeat.
	Expiry time.Duration
}

// Join puts an unused node on a link that is about to report [Node.Up] or [Node.Down].
func (n *Node) Join(link Link, m Membership) {
	n.link, n.id, n.instance, n.expiry = link, m.ID, m.Instance, m.Expiry
	n.started, n.claimed = n.background.Now(), false
	n.outage = errors.New("no answer yet")
	n.warmUp = n.background.After(firstContact, n.release)
	n.heartbeat = n.background.Every(n.period(), n.sendHeartbeat)
}

// Up is called by the link when it can carry frames.
func (n *Node) Up() {
	if n.closed {
		return
	}
	n.outage = nil
	n.resetSilence()
	n.send(Everyone, &frame{kind: hello}, nil)
	n.announce(Everyone)
	n.warmUp.Stop()
	n.warmUp = n.background.After(warmUpTime, func() {
		n.claim()
		n.release()
	})
}

// Down is called by the link when it cannot carry frames. The link keeps trying.
func (n *Node) Down(why error) {
	n.outage = why
	n.warmUp.Stop()
	n.failCalls(n.unavailable(), func(*call) bool { return true })
}

// unavailable says why no call can be made, or is nil.
func (n *Node) unavailable() *Error {
	switch {
	case n.outage != nil:
		return failure(Unavailable, "the cluster cannot be reached: %v", n.outage)
	case !n.claimed:
		return failure(Unavailable, "another server has the id %q (cluster.id)", n.id)
	}
	return nil
}

// Close tells the others that the server is stopping, and then calls done.
func (n *Node) Close(done func()) {
	if n.closed {
		done()
		return
	}
	n.closed = true
	n.heartbeat.Stop()
	n.releaseID()
	n.Down(errors.New("the server is stopping"))
	n.link.Close(done)
}

// Receive takes a frame from the link, and keeps its bytes.
func (n *Node) Receive(data []byte) {
	f, err := decode(data)
	if err != nil {
		n.warn("ignored a message from the cluster", "error", err)
		return
	}
	if n.closed {
		return
	}
	switch f.kind {
	case hello, here, bye, probe:
		n.notePresence(f)
	case publish, request:
		n.enqueue(f)
	case reply, refusal:
		n.noteReply(f)
	case find:
		n.answerFind(f)
	case found:
		n.noteFound(f)
	}
}

// send calls done, if it is not nil, once the link has passed the frame on or failed to.
func (n *Node) send(to uint64, f *frame, done func(error)) {
	f.instance, f.server = n.instance, n.id
	n.link.Send(to, f.encode(), done)
}

func (n *Node) warn(message string, attrs ...any) {
	if ok, skipped := n.warnings.Allow(n.background.Now()); ok {
		n.log.Warn(message, append(attrs, logging.Skipped(skipped))...)
	}
}
