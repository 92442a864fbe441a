package raknet

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"
)

func ordered(channel uint8, order, size int) Message {
	return Message{
		Reliability: ReliableOrdered, Channel: channel, Order: uint16(order),
		Body: numbered(idData, order, size, 0).Body,
	}
}

func part(id int, index, count uint32, size int) Message {
	return Message{
		Reliability: Reliable, Split: true, SplitID: uint16(id), Part: index, Parts: count,
		Body: bytes.Repeat([]byte{idData}, size),
	}
}

// boundsRig has one admitted, scripted peer.
func boundsRig(t *testing.T, limits Limits) (*peer, *Conn) {
	return newRig(t, 1, ListenerConfig{Limits: limits}).admittedPeer(remote(1))
}

func TestAcksOnlyCountForMessagesInFlight(t *testing.T) {
	p, s := boundsRig(t, Limits{})
	p.silent = true
	first := uint16(s.out.numbers.next)
	p.sendSeries(s, 20, 10)
	for range 11 { // all but the oldest, over and over, and numbers never sent
		acks := slices.Repeat([]Range{{first + 1, 65535}, {0, first - 1}}, 60)
		p.write((&Datagram{Acks: acks}).Append(nil))
		p.net.Run(900 * ms)
	}
	if queued := s.Stats().Queued; queued != 10+entryCost {
		t.Errorf("%d bytes are queued, want one message", queued)
	}
	p.net.Run(110 * ms)
	p.wantEnd(remote(1), TimedOut, "unacknowledged")
}

func TestAckRangesAcrossTheWrap(t *testing.T) {
	for _, test := range []struct {
		acks []Range
		left int
	}{
		{[]Range{{65000, 65534}}, 3}, {[]Range{{0, 0}}, 4}, {[]Range{{0, 9}, {65533, 65535}}, 0},
		{[]Range{{2, 30000}, {40000, 65532}}, 5}, {[]Range{{20000, 65535}}, 2}, {[]Range{{0, 65535}}, 0},
	} {
		var f flight
		charged := charge{queue: 5}
		for i := range uint16(5) {
			f.add(time.Unix(1, 0), &Message{Number: 65533 + i}, charge{queue: 1}, false)
		}
		f.acknowledge(time.Unix(2, 0), test.acks, &charged)
		if charged.queue != test.left {
			t.Errorf("%v left %d, want %d", test.acks, charged.queue, test.left)
		}
	}
}

func TestSplitsWaitForAdmission(t *testing.T) {
	p := newRig(t, 1, ListenerConfig{}).peer(remote(1))
	s := p.authenticate()
	m := part(0, 0, 1, 10)
	m.Number = p.number
	if p.repeat(m) || s.memory() != 0 {
		t.Fatal("a part was taken before the join")
	}
	s.Admit()
	if taken, again := p.repeat(m), p.repeat(m); !taken || !again || len(p.got) != 1 {
		t.Fatalf("%d messages", len(p.got))
	}
}

func TestMalformedSplitsEndTheConnection(t *testing.T) {
	ragged, otherKind := part(0, 0, 2, 10), part(0, 1, 2, 10)
	ragged.Bits, otherKind.Reliability = 77, ReliableOrdered
	for name, parts := range map[string][]Message{
		"huge count":      {part(0, 0, 1<<32-1, 10)},
		"257 parts":       {part(0, 0, 257, 10)},
		"no parts":        {part(0, 0, 0, 10)},
		"index too high":  {part(0, 2, 2, 10)},
		"count changes":   {part(0, 0, 3, 10), part(0, 1, 2, 10)},
		"kind changes":    {part(0, 0, 2, 10), otherKind},
		"not whole bytes": {ragged},
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := boundsRig(t, Limits{})
			for _, m := range parts {
				p.put(m)
			}
			p.wantEnd(remote(1), Dropped, "parts")
			if len(p.all(IDDisconnect)) != 1 || p.Len() != 0 {
				t.Error("the peer was not told")
			}
			p.admittedPeer(remote(1)) // and is not banned
		})
	}
}

func TestOpenSplitsAreBoundedWithoutDeadlock(t *testing.T) {
	p, s := boundsRig(t, Limits{})
	for id := range maxOpenSplits + 1 {
		if p.put(part(id, 0, 200, 1400)) != (id < maxOpenSplits) {
			t.Fatalf("split %d", id)
		}
	}
	for index := uint32(1); index < 199 && p.put(part(1, index, 200, 1400)); {
		index++
	}
	if held := s.splits.bytes; held > maxSplitBytes || held < maxSplitBytes-1500 {
		t.Fatalf("%d bytes are held", held)
	}
	for index := range uint32(2) { // the awaited ordered message still passes
		m := part(99, index, 2, 1400)
		m.Reliability = ReliableOrdered
		p.put(m)
	}
	for index := range uint32(100) { // and so does the oldest split
		if !p.put(part(0, 1+index, 200, 1400)) {
			t.Fatalf("part %d of the oldest split was refused", 1+index)
		}
	}
	if len(p.got) != 1 {
		t.Fatal("the awaited message was not delivered")
	}
	for index := range uint32(98) { // up to a point
		p.put(part(0, 101+index, 200, 1400))
	}
	p.wantEnd(remote(1), Dropped, "too many unfinished")
}

func TestSplitsExpireByLackOfProgress(t *testing.T) {
	p, s := boundsRig(t, Limits{})
	for id := range 2 * maxOpenSplits {
		m := part(100+id, 0, 2, 100)
		m.Reliability = Unreliable
		p.put(m)
	}
	for index := range uint32(7) {
		if !p.put(part(0, index, 8, 100)) {
			t.Fatal("unreliable splits kept a reliable one out")
		}
		p.net.Run(9 * time.Second)
	}
	p.wantNoEnd()
	if len(s.splits.open) != 1 {
		t.Errorf("%d splits are open", len(s.splits.open))
	}
	p.net.Run(time.Second)
	p.wantEnd(remote(1), TimedOut, "unfinished for 10 s")
}

func TestHeldMessagesAreBoundedWithoutDeadlock(t *testing.T) {
	p, s := boundsRig(t, Limits{})
	if p.put(ordered(0, maxOrderAhead+1, 10)) || !p.put(ordered(0, 65535, 10)) || s.memory() != 0 {
		t.Fatal("one too far ahead must stay unacked, and one behind be acked and dropped")
	}
	next := 1
	for next < maxOrderAhead && p.put(ordered(0, next, 500)) {
		next++
	}
	if held := s.ordering.bytes; held < maxHeldBytes || held > maxHeldBytes+600 || p.put(ordered(31, 1, 10)) {
		t.Fatalf("%d bytes are held", held)
	}
	p.put(ordered(0, 0, 500))
	wantSeries(t, p.series(idData), next)

	p.put(ordered(31, 1, 10))
	p.net.Run(peerTimeout - 10*ms)
	p.wantNoEnd()
	p.net.Run(10 * ms)
	p.wantEnd(remote(1), TimedOut, "held back")
}

func TestFullInboxLeavesMessagesUnacked(t *testing.T) {
	for _, size := range []int{5, 500} {
		r := newRig(t, 1, ListenerConfig{})
		c, s := r.join(remote(1))
		r.paused = true
		r.sendSeries(c.Conn(), 6000, size)
		r.net.Run(8 * time.Second)
		if s.inbox.len() > inboxMessages || s.inbox.bytes > inboxBytes+size || s.Stats().Refused == 0 {
			t.Errorf("the inbox has %d messages of %d bytes", s.inbox.len(), size)
		}
		r.paused = false
		r.drain(s)
		r.net.Run(2 * peerTimeout)
		wantSeries(t, r.series(idData), 6000)
		r.wantNoEnd()
		if cap(s.inbox.arena) > keptBuffer {
			t.Errorf("an idle inbox keeps %d bytes", cap(s.inbox.arena))
		}
	}
}

func TestEssentialMessagesOverrunTheQueueOnlySoFar(t *testing.T) {
	const limit = 64 << 10
	r := newRig(t, 1, ListenerConfig{Limits: Limits{SendQueue: limit}})
	c, s := r.join(remote(1))
	m, peak := numbered(idData, 0, 400, ReliableOrdered), 0
	for m.Essential = true; peak < 4<<20 && s.Send(m); {
		peak = s.Stats().Queued
	}
	if most := 2*limit + 1<<20; peak > most || peak < most-500 {
		t.Errorf("the queue reached %d bytes", peak)
	}
	r.host.Wake()
	r.net.Run(10 * ms)
	r.wantEnd(remote(1), Dropped, "keep up")
	if !errors.Is(c.Err(), ErrClosed) {
		t.Error(c.Err())
	}
}

func TestMemoryCapDropsTheLargestHolder(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{Limits: Limits{Memory: 200 << 10}})
	var conns []*Conn
	for port := range 10 {
		_, s := r.join(remote(1 + port))
		conns = append(conns, s)
	}
	broadcast := numbered(idData, 0, 60_000, ReliableOrdered)
	broadcast.Recipients = len(conns)
	for _, s := range conns {
		r.send(s, broadcast)
	}
	r.send(conns[3], numbered(idData, 1, 50_000, ReliableOrdered))
	r.send(conns[7], numbered(idData, 1, 20_000, ReliableOrdered))
	r.net.Run(time.Second)
	r.wantEnd(remote(4), Dropped, "most memory")
	if len(r.ends) != 1 || r.memory != 0 {
		t.Errorf("ends %v, with %d bytes held", r.ends, r.memory)
	}
}

func TestGarbageChangesNothing(t *testing.T) {
	p, s := boundsRig(t, Limits{})
	good := (&Datagram{Messages: []Message{{Number: 50, Bits: 8, Body: []byte{idData}}}}).Append(nil)
	p.write(append(good, 0xFF, 0xFF, 0xFF))
	p.put(Message{Reliability: Reliable, Body: bytes.Repeat([]byte{idData}, maxIncoming)})
	p.put(Message{Reliability: Reliable, Body: []byte{0xF0}, Bits: 4})
	p.say(IDPing, 1)
	p.peer(remote(2)).say(idData)
	if len(p.got) != 0 || len(p.all(IDPong)) != 0 || s.Stats().Malformed != 3 || p.Len() != 1 {
		t.Errorf("%d messages delivered; stats %+v", len(p.got), s.Stats())
	}
	p.say(IDPing, 1, 2, 3, 4)
	if pongs := p.all(IDPong); len(pongs) != 1 || !bytes.HasPrefix(pongs[0], []byte{IDPong, 1, 2, 3, 4}) {
		t.Errorf("pongs % X", pongs)
	}
}
