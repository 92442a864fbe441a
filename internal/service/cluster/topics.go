package cluster

import (
	"fmt"
	"slices"

	"knight/internal/machine/event"
	"knight/internal/machine/owner"
)

const (
	maxTopic = 200
	// maxHandlers keeps a heartbeat small, since it lists their topics.
	maxHandlers = 256
)

// CheckTopic says why a text is no topic. No character is special: a topic
// travels inside its frame, and is only ever compared whole.
func CheckTopic(topic string) error {
	if topic == "" || len(topic) > maxTopic {
		return fmt.Errorf("must have 1 to %d bytes, not %d", maxTopic, len(topic))
	}
	return nil
}

// Message is what a server has published or asked.
type Message struct {
	Topic, Server string
	// Self says that it came from this server.
	Self  bool
	Value []byte
}

type topics struct {
	subscribers map[string]*listeners
	handlers    map[string]*Handler
	// serving counts the requests that handlers have yet to answer.
	serving int
}

type listeners struct {
	event.List[func(Message)]
	size int
}

// Subscription is one listener of a topic.
type Subscription struct {
	*event.Handle
	removed func()
}

// Remove ends it, and reports whether it was still there.
func (s *Subscription) Remove() bool {
	if !s.Handle.Remove() {
		return false
	}
	s.removed()
	return true
}

// Subscribe calls fn with what any server publishes on a topic.
func (n *Node) Subscribe(topic string, fn func(Message)) *Subscription {
	if n.subscribers == nil {
		n.subscribers = map[string]*listeners{}
	}
	a := n.subscribers[topic]
	if a == nil {
		a = &listeners{}
		n.subscribers[topic] = a
	}
	a.size++
	return &Subscription{a.Listen(fn), func() {
		a.size--
		if a.size == 0 {
			delete(n.subscribers, topic)
		}
	}}
}

// Publish sends a value to every server, this one included. sent means that the link has passed it on.
func (n *Node) Publish(o *owner.Owner, topic string, value []byte, sent func(), failed func(*Error)) {
	n.begin(o, &call{size: len(value), failed: failed, start: func(c *call) {
		n.send(Everyone, &frame{kind: publish, topic: topic, value: value}, func(err error) {
			if err != nil {
				n.failIfUnsent(c)(err)
			} else if n.end(c) {
				sent()
			}
		})
	}})
}

// Handler answers the requests on a topic.
type Handler struct {
	node          *Node
	owner         *owner.Owner
	topic, source string
	serve         func(*Request)
	disabled      bool
}

// Handle sets this server's one handler of a topic. source says where, for errors.
// The requests that it has not answered fail when o is dropped.
func (n *Node) Handle(o *owner.Owner, topic, source string, serve func(*Request)) (*Handler, error) {
	if other := n.handlers[topic]; other != nil {
		return nil, fmt.Errorf("%q has a handler already, at %s", topic, other.source)
	}
	if len(n.handlers) >= maxHandlers {
		return nil, fmt.Errorf("a server can handle at most %d topics", maxHandlers)
	}
	if n.handlers == nil {
		n.handlers = map[string]*Handler{}
	}
	h := &Handler{node: n, owner: o, topic: topic, source: source, serve: serve}
	n.handlers[topic] = h
	n.handlersChanged()
	return h, nil
}

// Remove ends the handler, and reports whether it was still there.
func (h *Handler) Remove() bool {
	if h.node.handlers[h.topic] != h {
		return false
	}
	delete(h.node.handlers, h.topic)
	h.node.handlersChanged()
	return true
}

// Enabled reports whether it would get the next request.
func (h *Handler) Enabled() bool { return h != nil && h.node.handlers[h.topic] == h && !h.disabled }

// SetEnabled switches it on or off.
func (h *Handler) SetEnabled(on bool) {
	h.disabled = !on
	h.node.handlersChanged()
}

func (n *Node) handledTopics() []string {
	var list []string
	for topic, h := range n.handlers {
		if h.Enabled() {
			list = append(list, topic)
		}
	}
	slices.Sort(list)
	return list
}
