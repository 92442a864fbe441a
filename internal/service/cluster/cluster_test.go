package cluster

import (
	"strings"
	"testing"
	"time"
)

func TestCallsWaitForTheFirstContact(t *testing.T) {
	net := newNetwork(t)
	net.join("a").echo("echo")
	b := net.start("b")
	servers, answer := b.servers(), b.request(Ask{Topic: "echo"})
	net.run(time.Second)
	b.Up()
	servers.is("pending")
	net.run(warmUpTime)
	servers.is("a0 b0")
	answer.is("a")

	unanswered := net.start("c").publish("chat", "")
	net.run(firstContact)
	unanswered.is("unavailable")
}

func TestRequestsTakeTurnsOrGoWhereTheyAreSent(t *testing.T) {
	net := newNetwork(t)
	a, b, c := net.join("a"), net.join("b"), net.join("c")
	a.request(Ask{Topic: "echo"}).is("no_handler")
	a.echo("echo")
	onC := c.echo("echo")
	net.run(10 * time.Millisecond)
	for _, want := range []string{"a", "c", "a", "c"} {
		a.request(Ask{Topic: "echo"}).is(want)
	}
	b.request(Ask{Topic: "echo", Server: "c", Value: []byte("!")}).is("c!")
	a.request(Ask{Topic: "echo", Server: "b"}).is("no_handler")
	a.request(Ask{Topic: "echo", Server: "d"}).is("no_server")
	onC.SetEnabled(false)
	net.run(10 * time.Millisecond)
	for range 2 {
		b.request(Ask{Topic: "echo"}).is("a")
	}
}

func TestAHandlerIsKnownBeforeLaterMessages(t *testing.T) {
	net := newNetwork(t)
	a, b := net.join("a"), net.join("b")
	var answer *outcome
	a.Subscribe("ready", func(Message) { answer = a.request(Ask{Topic: "echo"}) })
	b.echo("echo")
	b.publish("ready", "").is("sent")
	answer.is("b")
}

func TestAServerThatDiesExpires(t *testing.T) {
	net := newNetwork(t)
	a, b, c := net.join("a"), net.join("b"), net.join("c")
	b.players["Bob"], c.players["Cid"] = 7, 8
	net.run(1100 * time.Millisecond)
	a.servers().is("a0 b1 c1")
	b.dead = true
	answer, bob := a.request(Ask{Topic: "echo", Server: "b"}), a.find("Bob")
	a.find("Cid").is("c8")
	net.run(testExpiry * 2 / 3)
	bob.is("pending")
	net.run(testExpiry / 2)
	answer.is("server_gone")
	bob.is("nowhere")
	a.servers().is("a0 c1")

	c.Close(func() {})
	net.run(10 * time.Millisecond)
	a.servers().is("a0")
}

func TestARestartReplacesTheDeadProcess(t *testing.T) {
	net := newNetwork(t)
	a := net.join("a")
	net.join("b").dead = true
	net.join("b").echo("echo")
	a.request(Ask{Topic: "echo", Server: "b"}).is("b")
	a.servers().is("a0 b0")
	net.run(2 * testExpiry)
	a.servers().is("a0 b0")
}

// An answer of "nowhere" would let a second login in.
func TestAnOutageDoesNotMakeOthersSeemDead(t *testing.T) {
	net := newNetwork(t)
	a, b := net.join("a"), net.join("b")
	b.players["Bob"] = 7
	net.hung = true
	bob := a.find("Bob")
	net.run(3 * testExpiry)
	bob.is("timeout")

	bob, heard := a.find("Bob"), b.listen("chat")
	a.Down(errAway)
	b.Down(errAway)
	net.hung = false
	for _, o := range []*outcome{bob, a.publish("chat", "lost"), a.servers(), a.request(Ask{Topic: "x"})} {
		o.is("unavailable")
	}
	net.run(3 * testExpiry)
	a.Up()
	bob = a.find("Bob")
	net.run(testExpiry / 2)
	b.Up()
	net.run(time.Second)
	bob.is("b7")
	a.publish("chat", "back").is("sent")
	equal(t, *heard, []string{"aback"})
}

func TestTwoHeldJoinsSeeEachOther(t *testing.T) {
	net := newNetwork(t)
	a, b := net.join("a"), net.join("b")
	a.players["Ann"] = Joining
	a.find("Ann").is("nowhere")
	b.players["Ann"], b.paused = Joining, true
	fromA, fromB := a.find("Ann"), b.find("Ann")
	fromA.is("b65535")
	fromB.is("a65535")
}

func TestTheSecondServerWithAnIDStaysOutUntilTheFirstHasGone(t *testing.T) {
	net := newNetwork(t)
	a, first, second := net.join("a"), net.join("b"), net.join("b")
	net.expectLogged("another server has this cluster.id")
	first.players["Ann"] = 1
	heard := second.listen("chat")
	net.run(2 * testExpiry)
	second.servers().is("unavailable")
	a.publish("chat", "unheard").is("sent")
	a.servers().is("a0 b1")

	first.dead = true
	net.run(testExpiry + time.Second)
	a.publish("chat", "heard").is("sent")
	equal(t, *heard, []string{"aheard"})
	second.servers().is("a0 b0")
}

func TestTheOlderServerKeepsItsIDWhenAPartitionHeals(t *testing.T) {
	net := newNetwork(t)
	a, older := net.join("a"), net.join("b")
	older.cut, older.players["Ann"] = true, 1
	younger := net.join("b")
	younger.publish("chat", "").is("sent")
	older.cut = false
	net.run(time.Second)
	younger.publish("chat", "").is("unavailable")
	older.publish("chat", "").is("sent")
	a.servers().is("a0 b1")
}

func TestWhatArrivesDuringAReloadWaitsForTheNextVersion(t *testing.T) {
	net := newNetwork(t)
	a, b := net.join("a"), net.join("b")
	old := b.handle("echo", func(*Request) {})
	net.run(time.Second)
	begun := a.request(Ask{Topic: "echo"})
	begun.is("pending")

	b.paused = true
	old.Remove()
	b.script.Drop()
	begun.is("reloaded")
	net.run(2 * time.Second)
	a.publish("chat", "1")
	a.publish("chat", "2")
	longTimeout, shortTimeout := a.request(Ask{Topic: "echo"}), a.request(Ask{Topic: "echo", Timeout: time.Second})
	net.run(2 * time.Second)
	shortTimeout.is("timeout")

	heard, served := b.listen("chat"), 0
	b.handle("echo", func(r *Request) { served++; r.Answer([]byte("new")) })
	b.paused = false
	longTimeout.is("new")
	equal(t, *heard, []string{"a1", "a2"})
	equal(t, served, 1)
}

func TestEveryQueueHasABound(t *testing.T) {
	for _, c := range []struct{ size, fit int }{{1, maxQueued}, {MaxValue, maxQueuedBytes / MaxValue}} {
		net := newNetwork(t)
		a, b := net.join("a"), net.join("b")
		value, heard := strings.Repeat("x", c.size), 0
		b.Subscribe("chat", func(Message) { heard++ })
		b.paused = true
		for range c.fit - 1 {
			a.publish("chat", value)
		}
		last, excess := a.publish("chat", value), a.publish("chat", value)
		last.is("sent")
		excess.is("busy")

		a.publish("chat", value).is("sent")
		a.request(Ask{Topic: "echo", Server: "b", Value: []byte(value)}).is("busy")
		net.expectLogged("too many wait for the gamemode")
		b.paused = false
		a.publish("chat", strings.Repeat("x", MaxValue+1)).is("too_large")
		equal(t, heard, c.fit)
	}
}

func TestUnansweredRequestsAreBoundedAndForgotten(t *testing.T) {
	net := newNetwork(t)
	a, b := net.join("a"), net.join("b")
	b.handle("never", func(*Request) {})
	for range maxQueued {
		a.request(Ask{Topic: "never", Server: "b"})
	}
	net.run(time.Second)
	b.request(Ask{Topic: "never"}).is("busy")
	net.run(time.Minute)
	equal(t, len(a.open)+b.serving, 0)
}
