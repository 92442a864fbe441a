package swarm

import "knight/internal/samp/protocol"

// sight records which players a bot sees, and how many bots see it.
type sight struct {
	// heard has, for each bot in view by its player id, the latest sync from
	// it, or else when it came into view. It is 0 for the others.
	heard           []tick
	inView, viewers int
	// recent are its own latest syncs, which may still be on their way.
	recent [4]tick
	syncs  int
}

// syncTally counts the syncs that were sent in the measured time.
type syncTally struct {
	sent, received int64
	// expected counts each sync once for every bot that had its sender in view.
	expected, delivered int64
	ages                histogram
	// These describe how many bots the sender sees, sampled at each sync.
	viewTotal               int64
	leastInView, mostInView int
}

func (s *swarm) sync(b *bot, now moment) {
	t := tickOf(now)
	s.send(b, s.pose(b, now), protocol.Sync)
	b.recent[b.syncs%len(b.recent)] = t
	b.syncs++
	if c := &s.syncs; s.measured(t.moment()) {
		c.sent++
		if c.sent == 1 {
			c.leastInView = b.inView
		}
		c.expected += int64(b.viewers)
		c.viewTotal += int64(b.inView)
		c.leastInView, c.mostInView = min(c.leastInView, b.inView), max(c.mostInView, b.inView)
	}
}

// sender is the bot with this player id, if it is one of ours.
func (s *swarm) sender(player uint16) *bot {
	if int(player) >= len(s.byPlayer) {
		return nil
	}
	return s.byPlayer[player]
}

func (s *swarm) hearSync(b *bot, player uint16, stamp uint32, at moment) {
	if s.sender(player) == nil {
		return
	}
	sent := sentAt(stamp, at)
	expected := b.heard != nil && b.heard[player] != 0 && sent > b.heard[player]
	if expected {
		b.heard[player] = sent
	}
	if c := &s.syncs; s.measured(sent.moment()) {
		c.received++
		c.ages.add(at - sent.moment())
		if expected {
			c.delivered++
		}
	}
}

func (s *swarm) see(b *bot, player uint16) {
	sender := s.sender(player)
	if sender == nil {
		return
	}
	if b.heard == nil {
		b.heard = make([]tick, protocol.MaxPlayers)
	}
	if b.heard[player] == 0 {
		b.heard[player] = max(sender.recent[(sender.syncs+len(sender.recent)-1)%len(sender.recent)], 1)
		b.inView++
		sender.viewers++
	}
}

// forget takes a player out of a bot's view. The server may have decided that before the
// player's last few syncs, so those are not expected.
func (s *swarm) forget(b *bot, player uint16) {
	if int(player) >= len(b.heard) || b.heard[player] == 0 {
		return
	}
	if sender := s.byPlayer[player]; sender != nil {
		sender.viewers--
		for _, t := range sender.recent {
			if t > b.heard[player] && s.measured(t.moment()) {
				s.syncs.expected--
			}
		}
	}
	b.heard[player] = 0
	b.inView--
}

// forgetAll takes a bot that leaves out of every view, and empties its own.
func (s *swarm) forgetAll(b *bot) {
	for player := 0; b.inView > 0; player++ {
		s.forget(b, uint16(player))
	}
	for i := 0; b.viewers > 0 && i < len(s.bots); i++ {
		s.forget(s.bots[i], uint16(b.player))
	}
}
