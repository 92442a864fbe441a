package flood

import (
	"bytes"
	"time"
)

// RoundTrip is a newcomer's round trip time. With a shorter one they would join before a flood
// could disturb them.
const RoundTrip = 200 * time.Millisecond

// newcomer joins once, and leaves.
type newcomer struct {
	peer
	began  time.Time
	took   time.Duration // 0 until they have joined
	coming []delayed
}

type delayed struct {
	due      time.Time
	datagram []byte
}

// Invite makes an honest client join from an address of its own.
func (r *Run) Invite() { r.invite(newcomerHost + len(r.newcomers)) }

// InviteVictim makes an honest client join from the address that was forged most.
func (r *Run) InviteVictim() { r.invite(victimHost) }

func (r *Run) invite(host int) {
	n := &newcomer{peer: peer{host: host, addr: r.address(host, 0), joins: true}, began: r.now}
	n.dial(r, Password)
	r.newcomers = append(r.newcomers, n)
}

// Waiting reports whether a newcomer is still joining or leaving.
func (r *Run) Waiting() bool {
	for _, n := range r.newcomers {
		if n.stage != away {
			return true
		}
	}
	return false
}

// SlowestJoin is the longest that a newcomer took.
func (r *Run) SlowestJoin() (slowest time.Duration) {
	for _, n := range r.newcomers {
		slowest = max(slowest, n.took)
	}
	return slowest
}

func (n *newcomer) delay(now time.Time, datagram []byte) {
	n.coming = append(n.coming, delayed{now.Add(RoundTrip), bytes.Clone(datagram)})
}

func (n *newcomer) step(r *Run) {
	for ; len(n.coming) > 0 && !r.now.Before(n.coming[0].due); n.coming = n.coming[1:] {
		n.receive(r, n.coming[0].datagram)
	}
	if n.joined && n.took == 0 {
		n.took = r.now.Sub(n.began)
	}
	if n.dialer != nil && !r.now.Before(n.wake) {
		n.flush(r)
	}
}
