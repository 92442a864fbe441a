package swarm

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"time"

	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
)

const (
	// The echo has the default gamemode's form: two int32.
	echoRequest, echoReply = 200, 201
	echoSize               = 8
	// mostCommands is what one bot types in a second.
	mostCommands = 19
	// mostAwaited bounds one bot's unanswered requests. Older ones are given up.
	mostAwaited = 4096
)

// requests are one bot's requests that await their answers, oldest first.
type requests struct {
	last    uint32
	awaited []request
}

type request struct {
	number  uint32
	counted bool
	began   moment
}

// requestTally counts the requests that were due in the measured time.
type requestTally struct {
	sent, answered int64
	times          histogram
	hear           func(time.Duration)
}

func (t *requestTally) settled() bool { return t.answered == t.sent }

// begin numbers a request. Its time runs from when it was due, allowing for the tool's timer,
// so that a stall of the whole machine also shows.
func (s *swarm) begin(r *requests, t *requestTally, due, now moment) uint32 {
	if len(r.awaited) == mostAwaited {
		r.end(t, mostAwaited/2, now)
	}
	r.last++
	counted := s.phase == Measuring
	r.awaited = append(r.awaited, request{r.last, counted, min(now, due+tolerance)})
	if counted {
		t.sent++
	}
	return r.last
}

// answer ends a request. Earlier ones that have no answer count as lost.
func (r *requests) answer(t *requestTally, number uint32, at moment) {
	if len(r.awaited) == 0 {
		return
	}
	i := number - r.awaited[0].number
	if i >= uint32(len(r.awaited)) {
		return
	}
	if asked := r.awaited[i]; asked.counted {
		t.answered++
		if t.hear != nil {
			t.hear(at - asked.began)
		}
	}
	r.end(t, int(i)+1, at)
}

// end records the times of the oldest n requests, answered or not.
func (r *requests) end(t *requestTally, n int, now moment) {
	for _, asked := range r.awaited[:n] {
		if asked.counted {
			t.times.add(now - asked.began)
		}
	}
	r.awaited = slices.Delete(r.awaited, 0, n)
}

// abandon stops waiting for a bot's answers.
func (s *swarm) abandon(b *bot, now moment) {
	b.commands.end(&s.commands, len(b.commands.awaited), now)
	b.echoes.end(&s.echoes, len(b.echoes.awaited), now)
}

func (s *swarm) askEcho(b *bot, _ int, due moment) {
	if b.stage != playing {
		return
	}
	now := s.now()
	number := s.begin(&b.echoes, &s.echoes, due, now)
	payload := s.echoPayload[:]
	binary.LittleEndian.PutUint32(payload, number)
	binary.LittleEndian.PutUint32(payload[4:], ^number)
	if s.Scenario.Bare {
		s.transmit(b, payload)
		return
	}
	b.conn.Send(link.Wrap(nil, protocol.RPC(echoRequest), payload, protocol.Ordered).ToServer())
	s.flush(b, now)
}

func (s *swarm) hearEcho(b *bot, payload []byte, at moment) {
	if len(payload) != echoSize {
		return
	}
	if number := binary.LittleEndian.Uint32(payload); binary.LittleEndian.Uint32(payload[4:]) == ^number {
		b.echoes.answer(&s.echoes, number, at)
	}
}

func (s *swarm) askCommand(b *bot, _ int, due moment) {
	if b.stage != playing {
		return
	}
	now := s.now()
	number := s.begin(&b.commands, &s.commands, due, now)
	s.send(b, &protocol.Command{Text: s.Scenario.Command + " " + strconv.Itoa(int(number))}, protocol.Ordered)
	s.flush(b, now)
}

// hearMessage takes "pong N" as the answer to command N. A gamemode without the command also
// works, if the server answers that it is unknown.
func (s *swarm) hearMessage(b *bot, text string, at moment) {
	if rest, ok := strings.CutPrefix(text, "pong "); ok {
		if number, err := strconv.ParseUint(rest, 10, 32); err == nil {
			b.commands.answer(&s.commands, uint32(number), at)
		}
	} else if !s.Scenario.OnlyPong && len(b.commands.awaited) > 0 && strings.Contains(strings.ToLower(text), "unknown command") {
		b.commands.answer(&s.commands, b.commands.awaited[0].number, at)
	}
}

func (s *swarm) chat(b *bot, round int, _ moment) {
	if b.stage != playing {
		return
	}
	s.send(b, &protocol.Chat{Text: "anyone up for a race? I have won " + strconv.Itoa(round)}, protocol.Ordered)
	if s.phase == Measuring {
		s.tally.linesSent++
	}
}
