package worldtest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"knight/internal/samp/geom"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Client is a player whose client the test plays. It obeys no order by itself.
type Client struct {
	*player.Player
	game     *Game
	codec    protocol.Codec
	received []protocol.Message
}

// recorder is a client's link. It decodes what the server sends.
type recorder struct{ *Client }

func (r recorder) Send(sent link.Message) bool {
	for one := range sent.Each() {
		frame := Must(r.codec.Parse(one.Body, one.Bits))
		m := protocol.FromServer(frame.Kind)
		if err := r.codec.Decode(m, frame, r.Dialect); err != nil {
			r.game.t.Fatalf("cannot decode %v: %v", frame.Kind, err)
		}
		r.received = append(r.received, m)
	}
	return true
}

func (recorder) Close(string) {}

// Join adds a player who is on the selection screen. They are named Player0, Player1 and so on.
func (g *Game) Join() *Client {
	g.t.Helper()
	c := &Client{game: g}
	c.Player = player.New(recorder{c})
	c.Name, c.Dialect.Page = fmt.Sprint("Player", g.joins), g.Config.Server.Codepage
	g.joins++
	if err := g.Players.Add(c.Player); err != nil {
		g.t.Fatal(err)
	}
	return c
}

// Spawn adds a player who stands at x on the x axis, sees what is near, and has received nothing yet.
func (g *Game) Spawn(x float32) *Client {
	g.t.Helper()
	c := g.Join()
	c.Do(&protocol.RequestClass{})
	c.Do(&protocol.RequestSpawn{})
	c.Do(&protocol.Spawn{})
	c.StandAt(x)
	c.Forget()
	return c
}

// Pair adds two players who stand at 0 and see each other.
func (g *Game) Pair() (ann, bob *Client) {
	g.t.Helper()
	ann, bob = g.Spawn(0), g.Spawn(0)
	ann.StandAt(0)
	g.Wait(g.Config.Game.StreamInterval / 10) // for the relay
	ann.Forget()
	bob.Forget()
	return ann, bob
}

// Try sends a message to the server, and returns whether and why that refused it.
func (c *Client) Try(m protocol.Message) player.Rejection {
	var codec protocol.Codec
	before := c.game.Players.Rejected()
	c.game.Players.Dispatch(c.Player, Must(codec.Parse(codec.Encode(m, c.Dialect))))
	for why, count := range c.game.Players.Rejected() {
		if count > before[why] {
			return why
		}
	}
	return player.Accepted
}

// Expect sends a message, and checks the server's verdict.
func (c *Client) Expect(m protocol.Message, want player.Rejection) {
	c.game.t.Helper()
	if got := c.Try(m); got != want {
		c.game.t.Errorf("%T%+v: the rejection is %q, want %q", m, m, got, want)
	}
}

// Do sends a message that the server must accept.
func (c *Client) Do(m protocol.Message) {
	c.game.t.Helper()
	c.Expect(m, player.Accepted)
}

// OnFoot returns the sync of a healthy player at x on the x axis.
func OnFoot(x float32) *protocol.OnFootSync {
	return &protocol.OnFootSync{Pos: geom.Vec3{X: x}, Rot: geom.Quat{W: 1}, Health: 100}
}

// StandAt reports a place on the x axis, and has the server stream what is near it at once.
func (c *Client) StandAt(x float32) {
	c.game.t.Helper()
	c.game.Visibility.Hurry(c.Player)
	c.Do(OnFoot(x))
}

// Quit ends the session.
func (c *Client) Quit() {
	c.Leave(player.Departure{Reason: player.Quit})
	c.game.Players.RemoveLeaver()
}

// Forget drops what the client has received.
func (c *Client) Forget() { c.received = nil }

// ExpectRPCs checks the names of the RPCs that the client has received, with
// spaces between them, and then forgets all messages.
func (c *Client) ExpectRPCs(want string) {
	c.game.t.Helper()
	var names []string
	for _, m := range c.received {
		if m.Kind().RPC {
			names = append(names, reflect.TypeOf(m).Elem().Name())
		}
	}
	Equal(c.game.t, strings.Join(names, " "), want)
	c.Forget()
}

// Take returns the messages of one type that a client has received, and forgets those.
func Take[M any](c *Client) (taken []M) {
	c.received = slices.DeleteFunc(c.received, func(m protocol.Message) bool {
		match, ok := any(m).(*M)
		if ok {
			taken = append(taken, *match)
		}
		return ok
	})
	return taken
}

// Last is [Take] for the newest of them. It ends the test if there is none.
func Last[M any](c *Client) M {
	c.game.t.Helper()
	taken := Take[M](c)
	if taken == nil {
		c.game.t.Fatalf("%s has received no %T", c.Name, *new(M))
	}
	return taken[len(taken)-1]
}
