package swarm

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

const (
	// mostEntering stays under the 30 unfinished joins for which open.mp bans an address.
	mostEntering = 16
	// joinTime runs from a bot's first datagram to its spawn.
	joinTime = 15 * time.Second
	// In churn, a bot comes every churnPeriod, and stays for churnStay.
	churnPeriod = 2 * time.Second
	churnStay   = time.Second
	vanishEvery = 8
)

// joinState has the bots that wait to join, and counts how joins and visits ended.
type joinState struct {
	queue []*bot
	turns schedule // of churn
	// present counts the bots with a socket, which includes those entering and playing.
	present, entering, playing int
	// stuck counts the failures since the last success.
	stuck int

	times            histogram
	failures, losses reasons
}

// reasons counts the bots for each reason of a failure or a disconnect.
type reasons map[string]int

func (r *reasons) add(reason string) {
	if *r == nil {
		*r = reasons{}
	}
	(*r)[reason]++
}

func (r reasons) total() (n int) {
	for _, count := range r {
		n += count
	}
	return n
}

func (r reasons) String() string {
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(r)) {
		parts = append(parts, fmt.Sprintf("%s (%d)", reason, r[reason]))
	}
	return strings.Join(parts, "; ")
}

func (d *joinState) settled() bool { return len(d.queue) == 0 && d.entering == 0 }

func (s *swarm) admit(now moment) {
	d := &s.joins
	for d.turns.order != nil && d.turns.due <= now {
		b, _, due := d.turns.take()
		if !b.queued {
			b.queued, b.wanted = true, due
			d.queue = append(d.queue, b)
			if s.Scenario.Visit > 0 {
				s.endVisit(b)
			} else if b.visits == 1 && b.stage == playing { // its stay would be timed as its next join
				s.leave(b, "")
			}
		}
	}
	if s.phase == Joining && d.stuck >= mostEntering {
		for range d.queue {
			d.failures.add("not tried, after so many had failed")
		}
		d.queue = nil
	}
	for i := 0; i < len(d.queue) && d.entering < mostEntering; {
		if b := d.queue[i]; b.stage == away {
			d.queue = slices.Delete(d.queue, i, i+1)
			s.dial(b, now)
		} else {
			i++
		}
	}
}

func (s *swarm) endVisit(b *bot) {
	if b.stage != playing {
		return
	}
	s.leave(b, "")
	if (b.index+b.visits)%vanishEvery == 0 {
		s.hangUp(b)
	}
}

func (s *swarm) dial(b *bot, now moment) {
	asked := now
	if b.queued { // churn keeps a schedule, so time in the queue counts
		asked = min(now, b.wanted+tolerance)
	}
	s.abandon(b, now)
	*b = bot{index: b.index, visits: b.visits + 1, player: -1, sight: sight{heard: b.heard}, asked: asked, since: now}
	if err := s.net.open(b.index); err != nil {
		s.joins.stuck++
		s.joins.failures.add("no socket: " + err.Error())
		return
	}
	b.stage = connecting
	s.joins.present++
	s.joins.entering++
	if s.Scenario.Bare {
		s.transmit(b, make([]byte, echoSize)) // so that the server knows the address
		s.arrive(b, now)
		return
	}
	b.dialer = raknet.Dial(s.epoch.Add(now), raknet.DialConfig{
		Server: s.Server, Password: s.Page.Encode(nil, s.Password, protocol.MaxShortText),
		Send: func(datagram []byte) { s.transmit(b, datagram) },
	})
	s.flush(b, now)
}

// name differs from one visit to the next, since the server may still hold the last name.
func (s *swarm) name(b *bot) string {
	suffix := strconv.Itoa(b.index)
	if b.visits > 1 {
		suffix += "_" + strconv.Itoa(b.visits)
	}
	return s.Name[:min(len(s.Name), protocol.MaxName-len(suffix))] + suffix
}

// arrive ends a join.
func (s *swarm) arrive(b *bot, now moment) {
	d := &s.joins
	b.stage, b.since = playing, now
	d.entering--
	d.playing++
	d.stuck = 0
	if !s.Scenario.Churn || s.measured(b.asked) {
		d.times.add(now - b.asked)
	}
	if !s.wakesForEachRequest() {
		s.net.unwatch(b.index)
	}
}

// checkDeadlines acts on a bot's deadlines.
func (s *swarm) checkDeadlines(b *bot, now moment) {
	switch age := now - b.since; {
	case b.stage == joining && age > joinTime:
		s.leave(b, "the server did not answer the join")
	case b.stage == spawning && age > joinTime:
		s.leave(b, "the gamemode did not let the bot spawn")
	case b.stage != playing:
	case s.Scenario.Churn && s.phase != Joining && age > churnStay:
		s.leave(b, "")
	case s.routes.drives(b) && !b.askedForCar && age > carDelay:
		b.askedForCar = true
		s.send(b, &protocol.Command{Text: carCommand}, protocol.Ordered)
	}
}

// leave takes a bot out of the game. The reason is empty if it was meant to leave.
func (s *swarm) leave(b *bot, reason string) {
	d := &s.joins
	switch b.stage {
	case away, leaving:
		return
	case playing:
		d.playing--
		if reason != "" {
			d.losses.add(reason)
		}
	default:
		d.entering--
		if reason != "" {
			d.stuck++
			d.failures.add(reason)
		}
	}
	b.stage = leaving
	s.forgetAll(b)
	if b.player >= 0 && s.byPlayer[b.player] == b {
		s.byPlayer[b.player] = nil
	}
	if b.conn != nil {
		b.conn.Close("left")
		b.flushAt = 0
	} else {
		s.hangUp(b)
	}
}

func (s *swarm) hangUp(b *bot) {
	if b.stage != away {
		b.stage, b.dialer, b.conn = away, nil, nil
		s.joins.present--
		s.net.close(b.index)
	}
}

func (s *swarm) leaveAll() {
	s.joins.queue, s.joins.turns = nil, schedule{}
	for _, b := range s.bots {
		s.leave(b, "")
	}
	s.play(context.Background(), Leaving, leaveTime, func() bool { return s.joins.present == 0 })
	for _, b := range s.bots {
		s.hangUp(b)
	}
}
