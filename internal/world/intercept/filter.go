package intercept

import (
	"reflect"
	"slices"
	"time"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Filter chooses the messages that an interceptor sees. The zero value chooses all.
type Filter struct {
	// Where has conditions that must all hold.
	Where []Condition
	// Every, unless it is 0, counts as a change when the interceptor has not seen a player for so long.
	Every time.Duration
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

func (f *Filter) remembers() bool { return len(f.numbers)+len(f.others) > 0 || f.Every > 0 }

// subject is a message, with the player who sent it or will get it.
type subject struct {
	player  *player.Player
	message protocol.Message
	memory  fields.Memory
	// about is the player whose sync is relayed, or nil.
	about *player.Player
	// now is the time since the world began. It is set only for a chain that needs it.
	now time.Duration
}

func (all *Interceptors) subjectOf(c *chain, p *player.Player, m protocol.Message) subject {
	s := subject{player: p, message: m, memory: fields.MemoryOf(m)}
	if c.timed {
		s.now = all.timers.Now().Sub(all.began)
	}
	return s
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

// skips returns why the interceptor does not see a message, or "" if it does.
// sameNumbers says that no watched number has changed.
func (i *Interceptor) skips(s *subject, sameNumbers bool) Verdict {
	switch {
	case !i.Enabled():
		return Disabled
	case !i.Filter.matches(s):
		return NoMatch
	case sameNumbers && len(i.Filter.numbers) > 0 && len(i.Filter.others) == 0 && i.Filter.Every == 0:
		return Unchanged
	case i.Filter.remembers() && !i.differs(s):
		return Unchanged
	}
	return ""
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
	sameNumbers := c.summary != nil && !c.summary.differs(s)
	o.stale = c.summary != nil && !sameNumbers
	for _, i := range c.list {
		verdict := i.skips(s, sameNumbers)
		i.ran = verdict == ""
		if i.ran {
			// The script may change the message, or switch an interceptor on.
			o.ran, sameNumbers, verdict = true, false, all.call(i, s, trace)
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
