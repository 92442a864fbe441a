package raknet

import "time"

const (
	// floodRate is the cost that a peer on a poor link still takes in a second.
	// Sending faster than this, until a bound is near, is the sender's fault.
	floodRate = 64 << 10
	// shortQueue is what can wait for a peer without being measured.
	shortQueue = 32 << 10
	// runawayCost is how much one task must have queued for a peer before the task is blamed.
	runawayCost = 16 << 10
)

// Flood tells the sender how to keep a connection from being dropped.
type Flood struct {
	// Until is when the peer can have taken the excess. Little more should be sent before.
	Until time.Time
	// Runaway says that the current task has sent much of it, and should be stopped.
	Runaway bool
}

// inflow measures what is added to a long queue.
type inflow struct {
	// taken is when a peer that reads at floodRate would have had it all, and
	// excessTaken the same for what was sent near a bound.
	taken, excessTaken time.Time
	task               uint64
	taskCost           int
}

func atFloodRate(cost int) time.Duration { return time.Duration(cost) * time.Second / floodRate }

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// BeginTask says that what is sent next has another cause than what was sent before.
func (l *Listener) BeginTask() { l.task++ }

// queueBound is the size of the queue at which the peer is dropped.
func (c *Conn) queueBound() int { return 2*c.endpoint.limits.SendQueue + 1<<20 }

// Behind reports whether the peer has so much to receive that its own
// requests, which would add more, should wait.
func (c *Conn) Behind() bool {
	return c.endpoint.limits.SendQueue > 0 && c.out.charged.queue > c.queueBound()/2
}

// nearBound returns the bound that c has almost reached, or 0.
func (l *Listener) nearBound(c *Conn) int {
	limits := &l.cfg.Limits
	if limits.Memory > 0 && l.memory > limits.Memory/8*7 {
		if share := limits.Memory / max(1, l.Len()); c.out.charged.memory > share/2 {
			return min(share, c.queueBound())
		}
	}
	if limits.SendQueue > 0 && c.out.charged.queue > c.queueBound()/8*7 {
		return c.queueBound()
	}
	return 0
}

func (l *Listener) queued(c *Conn, cost int) {
	in, now := &c.slot.inflow, l.now()
	if in.task != l.task {
		in.task, in.taskCost = l.task, 0
	}
	in.taskCost += cost
	// Capped, so that a fast peer is not remembered for what it took long ago.
	backlog := min(max(0, in.taken.Sub(now))+atFloodRate(cost), atFloodRate(c.queueBound()/2))
	in.taken = now.Add(backlog)

	bound := l.nearBound(c)
	if bound == 0 || backlog < atFloodRate(bound/4) || l.cfg.Flooded == nil {
		return
	}
	in.excessTaken = later(in.excessTaken, now).Add(atFloodRate(cost))
	l.cfg.Flooded(c, Flood{Until: in.excessTaken, Runaway: in.taskCost > runawayCost})
}
