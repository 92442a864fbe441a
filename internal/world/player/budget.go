package player

import (
	"time"

	"knight/internal/timer"
)

// backlog is how long a client may freeze, and then send all that it held back.
const backlog = 6 * time.Second

// Budget limits how often each player may send one kind of message.
type Budget struct {
	timers *timer.Queue
	cost   time.Duration
	// paid is when his messages so far would have ended at the allowed rate.
	paid Table[time.Time]
}

// NewBudget allows perSecond, and a burst of six seconds' worth.
func NewBudget(r *Roster, perSecond int) *Budget {
	return &Budget{r.timers, time.Second / time.Duration(perSecond), NewTable[time.Time](r)}
}

// Take counts a message, unless it is one too many.
func (b *Budget) Take(p *Player) bool {
	now, paid := b.timers.Now(), b.paid.Of(p)
	if paid.Before(now) {
		*paid = now
	}
	if paid.Sub(now)+b.cost > backlog {
		return false
	}
	*paid = paid.Add(b.cost)
	return true
}
