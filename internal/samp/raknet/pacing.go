package raknet

import "time"

const (
	minWindow     = 8 << 10
	initialWindow = 16 << 10
	maxWindow     = 64 << 10
	// minWindowCost makes the window a count too: 64 to 512 small messages.
	minWindowCost = 128

	initialTimeout = 300 * time.Millisecond
	minTimeout     = 100 * time.Millisecond
	maxTimeout     = time.Second
	// maxBackOff leaves a message some 25 tries before the peer gives up on it.
	maxBackOff = 400 * time.Millisecond
	// ackDelay allows for a peer that acks on its next tick.
	ackDelay = 30 * time.Millisecond
)

// pacing estimates the round trip, and how much the path can carry.
type pacing struct {
	window        int
	rtt, variance time.Duration
	fastest       time.Duration // the round trip of an empty path
	bulkExtra     int           // what bulk may have in flight beyond minBulkWindow
	measured      bool
	sameLossUntil time.Time // losses before this are of the same congestion
}

func windowCost(m *Message) int { return max(len(m.Body), minWindowCost) }

func (p *pacing) sample(rtt time.Duration) {
	rtt = min(max(rtt, 0), maxTimeout) // a frozen peer says little about the path
	if !p.measured {
		p.rtt, p.variance, p.fastest, p.measured = rtt, rtt/2, rtt, true
		return
	}
	p.fastest = min(p.fastest, rtt)
	p.variance += ((p.rtt - rtt).Abs() - p.variance) / 4
	p.rtt += (rtt - p.rtt) / 8
}

// timeout is the wait for an ack of a message that was resent so many times.
func (p *pacing) timeout(resends int) time.Duration {
	base := initialTimeout
	if p.measured {
		base = min(max(p.rtt+max(4*p.variance, ackDelay), minTimeout), maxTimeout)
	}
	return max(base, min(base+base*time.Duration(resends)/2, maxBackOff))
}

func (p *pacing) acked(cost int) { p.window = min(p.window+cost/2, maxWindow) }

func (p *pacing) lost(now time.Time) {
	if !now.Before(p.sameLossUntil) {
		p.window = max(p.window/2, minWindow)
		p.sameLossUntil = now.Add(p.timeout(0))
	}
}
