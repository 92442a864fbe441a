package intercept

import (
	"reflect"
	"slices"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Filter chooses the messages that an interceptor sees. The zero value chooses all.
type Filter struct {
	// Where has conditions that must all hold.
	Where []Condition
	// The fields of which one must have changed. Texts and lists are the slow ones.
	numbers, others []fields.Path
}

// Condition holds if a field has one of some values.
type Condition struct {
	Path fields.Path
	// Ranges are for a number or a bool, and Texts for a text.
	Ranges []Range
	Texts  []string
}

// Range includes both its ends.
type Range struct{ Min, Max float64 }

// Watch makes the filter choose only messages in which this field, or another that it watches, has changed.
func (f *Filter) Watch(path fields.Path) {
	switch {
	case path.IsNumber():
		f.numbers = append(f.numbers, path)
	case path.Type.Kind() == reflect.Struct:
		for i := range path.Type.NumField() {
			f.Watch(path.Field(i))
		}
	default:
		f.others = append(f.others, path)
	}
}

func (f *Filter) remembers() bool { return len(f.numbers)+len(f.others) > 0 }

// subject is a message, with the player who sent it or will get it.
type subject struct {
	player  *player.Player
	message protocol.Message
	memory  fields.Memory
	// about is the player whose sync is relayed, or nil.
	about *player.Player
}

func subjectOf(p *player.Player, m protocol.Message) subject {
	return subject{player: p, message: m, memory: fields.MemoryOf(m)}
}

func (f *Filter) matches(s *subject) bool {
	for i := range f.Where {
		if !f.Where[i].holds(s) {
			return false
		}
	}
	return true
}

func (c *Condition) holds(s *subject) bool {
	if !c.Path.IsNumber() {
		return slices.Contains(c.Texts, c.Path.In(fields.Of(s.message)).String())
	}
	n := c.Path.Read(s.memory)
	for _, r := range c.Ranges {
		if n >= r.Min && n <= r.Max {
			return true
		}
	}
	return false
}

// history has the watched fields of the last messages that got through. A message that was
// refused leaves no mark, so a cheat that is sent again is seen again.
type history struct {
	// byPlayer is by id. relayed is by the ids of the viewer and of the player who is seen.
	byPlayer []lastValues
	relayed  map[[2]int]*lastValues
}

type lastValues struct {
	// sessions are of the subject's two players. Session 0 does not exist.
	sessions [2]uint64
	numbers  []float64
	others   []any
}

func (h *history) of(s *subject) (last *lastValues, sessions [2]uint64) {
	id := s.player.ID
	if s.about == nil {
		if id >= len(h.byPlayer) {
			h.byPlayer = append(h.byPlayer, make([]lastValues, id+1-len(h.byPlayer))...)
		}
		return &h.byPlayer[id], [2]uint64{s.player.Session}
	}
	key := [2]int{id, s.about.ID}
	last = h.relayed[key]
	if last == nil {
		if h.relayed == nil {
			h.relayed = map[[2]int]*lastValues{}
		}
		last = new(lastValues)
		h.relayed[key] = last
	}
	return last, [2]uint64{s.player.Session, s.about.Session}
}

// skips returns why the interceptor does not see a message, or "" if it does.
func (i *Interceptor) skips(s *subject) Verdict {
	switch {
	case !i.Enabled():
		return Disabled
	case !i.Filter.matches(s):
		return NoMatch
	case i.Filter.remembers() && !i.differs(s):
		return Unchanged
	}
	return ""
}

func (i *Interceptor) differs(s *subject) bool {
	last, sessions := i.history.of(s)
	if last.sessions != sessions {
		return true
	}
	for n := range i.Filter.numbers {
		if i.Filter.numbers[n].Read(s.memory) != last.numbers[n] {
			return true
		}
	}
	for n, path := range i.Filter.others {
		if !reflect.DeepEqual(fields.Plain(path.In(fields.Of(s.message))), last.others[n]) {
			return true
		}
	}
	return false
}

// remember notes a message that has got through.
func (c *chain) remember(s *subject) {
	for _, i := range c.remembering {
		if i.Enabled() {
			i.remember(s)
		}
	}
}

func (i *Interceptor) remember(s *subject) {
	last, sessions := i.history.of(s)
	last.sessions, last.numbers, last.others = sessions, last.numbers[:0], last.others[:0]
	for n := range i.Filter.numbers {
		last.numbers = append(last.numbers, i.Filter.numbers[n].Read(s.memory))
	}
	for _, path := range i.Filter.others {
		last.others = append(last.others, fields.Plain(path.In(fields.Of(s.message))))
	}
}

// outcome is what a chain did with a message.
type outcome struct {
	ran bool
	// stale is set if the message may differ from what an interceptor remembers.
	stale bool
	// changer is the last that changed the message, and refuser the one that refused it.
	changer, refuser *Interceptor
}

// run shows a message to the interceptors in their order, until one refuses.
func (all *Interceptors) run(c *chain, s *subject, trace *Trace) (o outcome) {
	for _, i := range c.list {
		verdict := i.skips(s)
		if verdict == "" {
			o.ran, verdict = true, all.call(i, s, trace)
		} else if trace != nil {
			trace.Steps = append(trace.Steps, Step{Source: i.Source, Verdict: verdict})
		}
		switch verdict {
		case Refused:
			o.refuser = i
			return o
		case Changed:
			o.changer = i
		case NoMatch:
			o.stale = o.stale || i.Filter.remembers()
		}
	}
	return o
}
