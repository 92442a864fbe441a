package sim

import (
	"net/netip"
	"time"
)

const unscheduled = -1

// event is a host's next turn or, without a host, the arrival of a datagram.
type event struct {
	at    time.Duration
	order uint64
	index int // in the agenda

	host     *Host
	from, to netip.AddrPort
	data     []byte
}

// agenda is a heap of events. Within one instant arrivals come before turns,
// so that a machine gets them as one batch.
type agenda []*event

func (a agenda) Len() int { return len(a) }

func (a agenda) Less(i, j int) bool {
	x, y := a[i], a[j]
	if x.at != y.at {
		return x.at < y.at
	}
	if (x.host == nil) != (y.host == nil) {
		return x.host == nil
	}
	return x.order < y.order
}

func (a agenda) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].index, a[j].index = i, j
}

func (a *agenda) Push(x any) {
	e := x.(*event)
	e.index = len(*a)
	*a = append(*a, e)
}

func (a *agenda) Pop() any {
	last := len(*a) - 1
	e := (*a)[last]
	*a, e.index = (*a)[:last], unscheduled
	return e
}
