package raknet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"knight/internal/machine"
)

const (
	maxParts      = 256
	maxOpenSplits = 16
	maxSplitBytes = 256 << 10
)

var (
	errNoRoom        = errors.New("no room for the part yet")
	errSplitParts    = fmt.Errorf("sent a message in more than %d parts", maxParts)
	errSplitMismatch = errors.New("sent parts of a split message that do not fit together")
	errSplitOverrun  = errors.New("sent too many unfinished split messages")
)

// reassembly joins the parts of split messages.
type reassembly struct {
	open  []*split // oldest first
	bytes int
}

type split struct {
	parts   []Message // by index; never empty
	bytes   int
	expires time.Time
}

// add takes a part and returns the whole message once it is complete. The
// oldest split and an awaited one may use twice the bounds. If they were refused
// like the others, no split could finish and make room.
func (r *reassembly) add(at time.Time, m *Message, awaited bool) (*Message, error) {
	var s *split
	if i := slices.IndexFunc(r.open, func(s *split) bool { return s.parts[0].SplitID == m.SplitID }); i >= 0 {
		s = r.open[i]
	}
	if err := checkPart(m, s); err != nil {
		return nil, err
	}
	var position int
	if s != nil {
		var repeated bool
		position, repeated = slices.BinarySearchFunc(s.parts, m.Part, func(p Message, part uint32) int {
			return cmp.Compare(p.Part, part)
		})
		if repeated {
			return nil, nil
		}
		s.expires = at.Add(peerTimeout)
	}
	cost := len(m.Body) + entryCost
	if err := r.makeRoom(s, cost, awaited); err != nil {
		return nil, err
	}
	if s == nil {
		s = &split{expires: at.Add(peerTimeout)}
		r.open = append(r.open, s)
	}
	s.parts = slices.Insert(s.parts, position, *m)
	s.parts[position].Body = bytes.Clone(m.Body)
	s.bytes += cost
	r.bytes += cost
	if len(s.parts) < int(m.Parts) {
		return nil, nil
	}
	r.remove(slices.Index(r.open, s))
	return s.join(), nil
}

func checkPart(m *Message, s *split) error {
	if m.Parts > maxParts {
		return errSplitParts
	}
	if m.Part >= m.Parts || (m.Part < m.Parts-1 && m.Bits%8 != 0) {
		return errSplitMismatch
	}
	if s != nil {
		p := &s.parts[0]
		if p.Parts != m.Parts || p.Reliability != m.Reliability || p.Channel != m.Channel || p.Order != m.Order {
			return errSplitMismatch
		}
	}
	return nil
}

// makeRoom is for a part of s, which is nil for a new split. Unreliable splits
// give way, as their missing parts may never come.
func (r *reassembly) makeRoom(s *split, cost int, awaited bool) error {
	within := func(times int) bool {
		return r.bytes+cost <= times*maxSplitBytes && (s != nil || len(r.open) < times*maxOpenSplits)
	}
	for !within(1) {
		i := slices.IndexFunc(r.open, func(o *split) bool { return o != s && !o.reliable() })
		switch {
		case i >= 0:
			r.remove(i)
		case !awaited && s != r.open[0]:
			return errNoRoom
		case within(2):
			return nil
		default:
			return errSplitOverrun
		}
	}
	return nil
}

func (r *reassembly) remove(i int) {
	r.bytes -= r.open[i].bytes
	r.open = slices.Delete(r.open, i, i+1)
}

// expire forgets splits that make no progress, and reports a reliable one.
func (r *reassembly) expire(now time.Time) (stalled bool) {
	for i := len(r.open) - 1; i >= 0; i-- {
		if s := r.open[i]; due(s.expires, now) {
			stalled = stalled || s.reliable()
			r.remove(i)
		}
	}
	return stalled
}

func (r *reassembly) deadline() (first time.Time) {
	for _, s := range r.open {
		first = machine.Earliest(first, s.expires)
	}
	return first
}

func (s *split) reliable() bool { return s.parts[0].Reliability.reliable() }

func (s *split) join() *Message {
	whole := s.parts[0]
	whole.Split, whole.Bits, whole.Body = false, 0, make([]byte, 0, s.bytes)
	for _, part := range s.parts {
		whole.Body = append(whole.Body, part.Body...)
		whole.Bits += part.Bits
	}
	return &whole
}
