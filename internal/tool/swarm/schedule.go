package swarm

import (
	"math"
	"math/rand/v2"
	"time"
)

// moment is a time since the start of the run.
type moment = time.Duration

const never = moment(math.MaxInt64)

// schedule gives the bots their turns at fixed, evenly spaced times, even if earlier turns were late.
type schedule struct {
	order []*bot
	start moment
	gap   float64 // nanoseconds from one turn to the next
	turn  int
	due   moment
}

// newSchedule shuffles the order. If neighbours in the world sent one after another, the
// server could fill its datagrams too easily.
func newSchedule(bots []*bot, start moment, perSecond float64, random *rand.Rand) schedule {
	if perSecond <= 0 {
		return schedule{due: never}
	}
	order := append([]*bot(nil), bots...)
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return schedule{order: order, start: start, gap: float64(time.Second) / perSecond, due: start}
}

// take returns whose turn it is, and how many turns that bot has had.
func (s *schedule) take() (b *bot, round int, due moment) {
	b, round, due = s.order[s.turn%len(s.order)], s.turn/len(s.order), s.due
	s.advance(1)
	return b, round, due
}

func (s *schedule) advance(turns int) {
	s.turn += turns
	s.due = s.start + moment(float64(s.turn)*s.gap)
}

// skip drops overdue turns, a given number of rounds at a time, and keeps the last such group.
// It returns how many turns it dropped.
func (s *schedule) skip(now moment, rounds int) int {
	step := rounds * len(s.order)
	turns := max(int(float64(now-s.due)/s.gap)/step-1, 0) * step
	s.advance(turns)
	return turns
}
