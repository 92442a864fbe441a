package intercept

import (
	"math"
	"reflect"
	"slices"

	"knight/internal/samp/fields"
)

// history has the watched fields of the last messages that got through. A message that was
// refused leaves no mark, so a cheat that is sent again is seen again.
type history struct {
	// cells has a row for each player, by id. It is one array, because every sync reads it.
	cells []uint64
	// relayedRows has the rows of relayed sync, by the ids of the viewer and of the player who is seen.
	relayedRows map[[2]int]int
	// others has the texts and lists of each row.
	others map[int][]any
}

// The cells of a row. The watched numbers follow them.
const (
	playerSession = iota // session 0 does not exist, so a new row matches nobody
	aboutSession
	nextRun // when Every is over
	firstNumber
)

func (s *subject) aboutSession() uint64 {
	if s.about == nil {
		return 0
	}
	return s.about.Session
}

func (i *Interceptor) row(s *subject) (index int, cells []uint64) {
	h, size := &i.history, firstNumber+len(i.Filter.numbers)
	index = s.player.ID
	if s.about != nil {
		index = h.relayedRow(index, s.about.ID, i.all.players.Capacity())
	}
	if missing := (index+1)*size - len(h.cells); missing > 0 {
		h.cells = append(h.cells, make([]uint64, missing)...)
	}
	return index, h.cells[index*size:][:size]
}

// relayedRow hands out rows from first on, after those of the players.
func (h *history) relayedRow(viewer, about, first int) int {
	key := [2]int{viewer, about}
	if _, known := h.relayedRows[key]; !known {
		if h.relayedRows == nil {
			h.relayedRows = map[[2]int]int{}
		}
		h.relayedRows[key] = first + len(h.relayedRows)
	}
	return h.relayedRows[key]
}

func isRowOf(cells []uint64, s *subject) bool {
	return cells[playerSession] == s.player.Session && cells[aboutSession] == s.aboutSession()
}

func (i *Interceptor) differs(s *subject) bool {
	index, cells := i.row(s)
	if !isRowOf(cells, s) || (i.Filter.Every > 0 && uint64(s.now) >= cells[nextRun]) {
		return true
	}
	for n, last := range cells[firstNumber:] {
		if i.Filter.numbers[n].Read(s.memory) != math.Float64frombits(last) {
			return true
		}
	}
	return len(i.Filter.others) > 0 && !reflect.DeepEqual(i.others(s), i.history.others[index])
}

func (i *Interceptor) others(s *subject) (values []any) {
	for _, path := range i.Filter.others {
		values = append(values, fields.Plain(path.In(fields.Of(s.message))))
	}
	return values
}

// remember notes a message that has got through.
func (c *chain) remember(s *subject) {
	for _, i := range c.remembering {
		if i.Enabled() {
			i.remember(s)
		}
	}
	if c.summary != nil {
		c.summary.remember(s)
	}
}

// summarise gives a chain a summary that has seen nothing yet.
func (all *Interceptors) summarise(c *chain) {
	c.summary = nil
	if len(c.remembering) < 2 {
		return
	}
	c.summary = &Interceptor{all: all}
	watched := &c.summary.Filter.numbers
	for _, i := range c.remembering {
		for _, path := range i.Filter.numbers {
			if !slices.ContainsFunc(*watched, func(other fields.Path) bool { return reflect.DeepEqual(other, path) }) {
				*watched = append(*watched, path)
			}
		}
	}
}

func (i *Interceptor) remember(s *subject) {
	index, cells := i.row(s)
	switch {
	case i.ran:
		cells[nextRun] = uint64(s.now + i.Filter.Every)
	case !isRowOf(cells, s):
		cells[nextRun] = 0
	}
	cells[playerSession], cells[aboutSession] = s.player.Session, s.aboutSession()
	for n := range i.Filter.numbers {
		cells[firstNumber+n] = math.Float64bits(i.Filter.numbers[n].Read(s.memory))
	}
	if len(i.Filter.others) > 0 {
		if i.history.others == nil {
			i.history.others = map[int][]any{}
		}
		i.history.others[index] = i.others(s)
	}
}
