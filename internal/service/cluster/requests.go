package cluster

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"knight/internal/machine/owner"
	"knight/internal/machine/timer"
)

// maxErrorText is how much of a handler's error its caller learns.
const maxErrorText = 1024

// Ask describes a request to send.
type Ask struct {
	Topic string
	Value []byte
	// Server is the id of the one to ask. If it is empty, those that handle the topic take turns.
	Server  string
	Timeout time.Duration
}

// Request asks one server, once.
func (n *Node) Request(o *owner.Owner, ask Ask, replied func([]byte), failed func(*Error)) {
	n.begin(o, &call{size: len(ask.Value), replied: replied, failed: failed, start: func(c *call) {
		to, why := n.chooseServer(ask)
		if why != nil {
			n.fail(c, why)
			return
		}
		c.asked = []uint64{to.instance}
		c.deadline = n.background.After(ask.Timeout, func() {
			n.fail(c, failure(Timeout, "%s did not answer %q within %v", to.ID, ask.Topic, ask.Timeout))
		})
		n.send(to.instance, &frame{kind: request, serial: c.serial, topic: ask.Topic, limit: ask.Timeout, value: ask.Value}, n.failIfUnsent(c))
	}})
}

func (n *Node) chooseServer(ask Ask) (*peer, *Error) {
	members := n.members()
	if ask.Server != "" {
		if i := slices.IndexFunc(members, func(p *peer) bool { return p.ID == ask.Server }); i >= 0 {
			return members[i], nil
		}
		return nil, failure(NoServer, "no server has the id %q", ask.Server)
	}
	members = slices.DeleteFunc(members, func(p *peer) bool {
		if p.Self {
			return !n.handlers[ask.Topic].Enabled()
		}
		return !slices.Contains(p.topics, ask.Topic)
	})
	if len(members) == 0 {
		return nil, failure(NoHandler, "no server handles %q", ask.Topic)
	}
	chosen := slices.MinFunc(members, func(a, b *peer) int { return cmp.Compare(a.turn, b.turn) })
	n.turns++
	chosen.turn = n.turns
	return chosen, nil
}

func (n *Node) noteReply(f *frame) {
	c := n.open[f.serial]
	if c == nil || c.replied == nil || !slices.Contains(c.asked, f.instance) {
		return
	}
	n.end(c)
	if f.kind == refusal {
		c.failed(&Error{Code(f.code), string(f.value)})
	} else {
		c.replied(f.value)
	}
}

// Request is a request that this server has to answer.
type Request struct {
	Message
	node  *Node
	asker frame
	owned *owner.Entry
	// expiry is pending until it is answered, or its asker has given up.
	expiry *timer.Timer
}

func (n *Node) serve(a arrival) {
	left := a.limit - n.background.Now().Sub(a.at)
	switch h := n.handlers[a.topic]; {
	case left <= 0: // its asker has been told that it failed
	case !h.Enabled():
		n.refuse(a.frame, failure(NoHandler, "%s does not handle %q", n.id, a.topic))
	case n.serving >= maxQueued:
		n.refuse(a.frame, failure(Busy, "%s is answering %d requests already", n.id, maxQueued))
	default:
		r := &Request{Message: n.message(a.frame), node: n, asker: frame{instance: a.instance, serial: a.serial}}
		r.expiry = n.background.After(left, r.forget)
		r.owned = h.owner.OnDrop(func() { r.Fail(Reloaded, "its gamemode was reloaded") })
		n.serving++
		h.serve(r)
		r.Value = nil
	}
}

func (r *Request) forget() {
	r.expiry.Stop()
	r.owned.Release()
	r.node.serving--
}

// Answer sends the result. Only the first Answer or Fail counts.
func (r *Request) Answer(value []byte) {
	if why := checkSize(len(value)); why != nil {
		r.Fail(why.Code, why.Message)
	} else if r.expiry.Pending() {
		r.forget()
		r.node.send(r.asker.instance, &frame{kind: reply, serial: r.asker.serial, value: value}, func(err error) {
			if why, ok := errors.AsType[*Error](err); ok {
				r.node.refuse(&r.asker, why)
			}
		})
	}
}

// Fail tells the asker why there is no result.
func (r *Request) Fail(code Code, message string) {
	if r.expiry.Pending() {
		r.forget()
		message = strings.ToValidUTF8(message[:min(len(message), maxErrorText)], "")
		r.node.refuse(&r.asker, failure(code, "%s could not answer %q: %s", r.node.id, r.Topic, message))
	}
}

func (n *Node) refuse(asker *frame, why *Error) {
	n.send(asker.instance, &frame{kind: refusal, serial: asker.serial, code: string(why.Code), value: []byte(why.Message)}, nil)
}
