package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"time"

	"knight/internal/machine/owner"
	"knight/internal/machine/timer"
)

const testExpiry = 6 * time.Second

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

// network is nodes on a broker in memory, in virtual time.
type network struct {
	t       *testing.T
	now     time.Time
	broker  *timer.Queue
	members []*member
	// hung loses every frame, and tells nobody.
	hung bool
	log  strings.Builder
}

func newNetwork(t *testing.T) *network {
	net := &network{t: t, now: time.Unix(1e9, 0)}
	net.broker = timer.NewQueue(func() time.Time { return net.now })
	return net
}

// member is a node with its host and its link.
type member struct {
	script owner.Owner
	*Node
	net     *network
	players map[string]uint16
	// A member that is dead runs nothing, and one that is cut hears and reaches only itself.
	paused, dead, cut bool
}

func (m *member) Paused() bool   { return m.paused }
func (m *member) Status() Server { return Server{Players: len(m.players)} }

type memberHost struct{ *member }

func (m memberHost) Find(name string) (Sighting, bool) {
	if id, ok := m.players[name]; ok {
		return Sighting{Name: name, ID: id}, true
	}
	return Sighting{}, false
}

type memberLink struct{ *member }

func (m memberLink) Close(done func()) { done() }

func (m memberLink) Send(to uint64, frame []byte, done func(error)) {
	m.net.broker.After(2*time.Millisecond, func() {
		if m.net.hung {
			return
		}
		for _, other := range m.net.members {
			if (to == Everyone || to == other.instance) && !other.dead && other.outage == nil && (other == m.member || (!m.cut && !other.cut)) {
				other.Receive(frame)
			}
		}
		if done != nil {
			done(nil)
		}
	})
}

// start adds a node whose link has not reported yet.
func (net *network) start(id string) *member {
	m := &member{net: net, players: map[string]uint16{}}
	terse := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.MessageKey || a.Key == "error" {
			fmt.Fprintln(&net.log, a.Value)
		}
		return a
	}
	m.Node = New(Options{
		Host: memberHost{m}, Game: timer.NewQueue(net.broker.Now), Background: timer.NewQueue(net.broker.Now),
		Log: slog.New(slog.NewTextHandler(io.Discard, &slog.HandlerOptions{ReplaceAttr: terse})),
	})
	net.members = append(net.members, m)
	m.Join(memberLink{m}, Membership{ID: id, Instance: uint64(100 - len(net.members)), Expiry: testExpiry})
	return m
}

func (net *network) join(id string) *member {
	m := net.start(id)
	m.Up()
	net.run(time.Second / 2)
	return m
}

var errAway = errors.New("it is away")

func (net *network) run(d time.Duration) {
	for end := net.now.Add(d); ; {
		first := net.broker
		consider := func(q *timer.Queue) {
			if due := q.Next(); !due.IsZero() && (first.Next().IsZero() || due.Before(first.Next())) {
				first = q
			}
		}
		for _, m := range net.members {
			if !m.dead {
				consider(m.background)
			}
			if !m.dead && !m.paused {
				consider(m.game)
			}
		}
		due := first.Next()
		if due.IsZero() || due.After(end) {
			net.now = end
			return
		}
		if due.After(net.now) {
			net.now = due
		}
		first.RunOne(net.now)
	}
}

func (net *network) expectLogged(parts ...string) {
	net.t.Helper()
	for _, part := range parts {
		if !strings.Contains(net.log.String(), part) {
			net.t.Errorf("the log lacks %q:\n%s", part, net.log.String())
		}
	}
}

// outcome is how a call has ended, in a word or two.
type outcome struct {
	net  *network
	text string
}

func (m *member) outcome() *outcome { return &outcome{m.net, "pending"} }

func (o *outcome) set(text string) {
	if o.text != "pending" {
		o.net.t.Errorf("a call ended with %q, and again with %q", o.text, text)
	}
	o.text = text
}

func (o *outcome) fail(why *Error) { o.set(string(why.Code)) }

// is lets a few round trips pass first.
func (o *outcome) is(want string) {
	o.net.t.Helper()
	o.net.run(20 * time.Millisecond)
	equal(o.net.t, o.text, want)
}

func (m *member) publish(topic, value string) *outcome {
	o := m.outcome()
	m.Publish(&m.script, topic, []byte(value), func() { o.set("sent") }, o.fail)
	return o
}

func (m *member) request(ask Ask) *outcome {
	o := m.outcome()
	ask.Timeout = cmp.Or(ask.Timeout, 30*time.Second)
	m.Request(&m.script, ask, func(value []byte) { o.set(string(value)) }, o.fail)
	return o
}

func (m *member) servers() *outcome {
	o := m.outcome()
	m.Servers(&m.script, func(list []Server) {
		var words []string
		for _, s := range list {
			words = append(words, fmt.Sprint(s.ID, s.Players))
		}
		o.set(strings.Join(words, " "))
	}, o.fail)
	return o
}

func (m *member) find(name string) *outcome {
	o := m.outcome()
	m.Find(&m.script, name, false, func(s *Sighting) {
		if s == nil {
			o.set("nowhere")
		} else {
			o.set(fmt.Sprint(s.Server, s.ID))
		}
	}, o.fail)
	return o
}

func (m *member) handle(topic string, serve func(*Request)) *Handler {
	h, err := m.Handle(&m.script, topic, "the test", serve)
	if err != nil {
		m.net.t.Fatal(err)
	}
	return h
}

// echo answers with the server's id and the value.
func (m *member) echo(topic string) *Handler {
	return m.handle(topic, func(r *Request) { r.Answer(append([]byte(m.id), r.Value...)) })
}

func (m *member) listen(topic string) *[]string {
	heard := new([]string)
	m.Subscribe(topic, func(message Message) { *heard = append(*heard, message.Server+string(message.Value)) })
	return heard
}
