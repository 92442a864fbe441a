package simulation

// With the default limits, none of these cases may disconnect an honest player.

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
)

const (
	freeze     = 5 * time.Second
	echoScript = `HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload), { max_size: 65535, rate_limit: 0 });`
)

// honestGame is a server with busy players on an everyday network.
type honestGame struct {
	*harness.Harness
	t       *testing.T
	random  *rand.Rand
	players []*honestPlayer
}

type honestPlayer struct {
	*harness.Bot
	sent, echoed int
}

func newHonestGame(t *testing.T, seed uint64, script string, options ...harness.Option) *honestGame {
	h := harness.New(t, echoScript+script, append(options, func(s *harness.Setup) { s.Seed = seed })...)
	h.LivelyBots = true
	h.Net.Conditions = sim.Conditions{Loss: 0.02, Duplicate: 0.01, Delay: 40 * time.Millisecond, Jitter: 20 * time.Millisecond}
	return &honestGame{Harness: h, t: t, random: rand.New(rand.NewPCG(seed, 0))}
}

func homeAddr(host, port int) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{198, 18, 0, byte(host)}), uint16(50000+port))
}

// connect starts a bot, in the place of any that ran on that port.
func (p *honestGame) connect(from netip.AddrPort, name string) *honestPlayer {
	p.Net.Host(from).Detach()
	g := &honestPlayer{Bot: p.ConnectFrom(from, client.Options{Name: name, Password: p.World.Config.Server.Password})}
	p.players = append(p.players, g)
	return g
}

// play has everyone run about and send RPCs, also while their machine is frozen.
func (p *honestGame) play(d time.Duration, rpcsPerTick int) {
	for range d / tick {
		for _, g := range p.players {
			g.play(p.random, rpcsPerTick)
		}
		p.Net.Run(tick)
	}
}

func (g *honestPlayer) play(random *rand.Rand, rpcs int) {
	g.Forget()
	if g.ID() < 0 {
		return
	}
	if self := g.View().Self; !self.Spawned {
		_ = g.Spawn(0)
	} else if !self.Moving {
		_ = g.MoveTo(client.Vec3{X: 50 * random.Float32(), Y: 50 * random.Float32()}, 0)
	}
	for range rpcs {
		if g.SendRPC(reliableID, payload(g.sent, 50)) == nil {
			g.sent++
		}
	}
}

// expectAllConnected requires that everyone is in the game and has had each echo, and that so many others have left.
func (p *honestGame) expectAllConnected(leavers int) {
	p.t.Helper()
	p.Net.Run(16 * time.Second) // longer than any timeout takes
	for i, g := range p.players {
		for e := g.Poll(); e != nil; e = g.Poll() {
			if echo, ok := e.(client.RPC); ok && bytes.Equal(echo.Payload, payload(g.echoed, 50)) {
				g.echoed++
			}
		}
		if g.Err() != nil || g.sent == 0 || g.echoed != g.sent {
			p.t.Errorf("guest %d has %d echoes of %d, and says: %v", i, g.echoed, g.sent, g.Err())
		}
	}
	p.ExpectLogged(leavers, "player left")
	p.ExpectLogged(0, "client refused")
}

func TestHonestClientFreezesAndBursts(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, seed uint64) {
		p := newHonestGame(t, seed, "")
		frozen, jammed := p.connect(homeAddr(1, 0), "Frozen"), p.connect(homeAddr(2, 0), "Jammed")
		p.connect(homeAddr(3, 0), "Witness")
		p.play(2*time.Second, 1)

		// One's game stands still. The other's goes on, behind a router that holds all back.
		frozen.Machine.Stall(freeze)
		var held [][]byte
		p.Net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
			if from == jammed.Machine.Addr() {
				held = append(held, bytes.Clone(datagram))
			}
			return from != jammed.Machine.Addr()
		}
		p.play(freeze, 20)
		p.Net.Tap = nil
		for _, datagram := range held {
			jammed.Machine.Send(harness.Addr, datagram)
		}
		p.play(2*time.Second, 1)
		p.expectAllConnected(0)
	})
}

func TestHonestPlayersOutlastAStall(t *testing.T) {
	// The stall is longer than what either of these is given.
	const script = `
		const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
		OnPlayerJoining(() => sleep(500));
		system.stop(async ({ reload }) => { await sleep(200); await sleep(200); if (reload) Log("saved"); });`
	eachSeed(t, 4, func(t *testing.T, seed uint64) {
		p := newHonestGame(t, seed, script, func(s *harness.Setup) { s.Config.Script.JoinTimeout = 2 * time.Second })
		stall := func() {
			if seed%2 == 0 { // as when the process is suspended
				p.Machine.Stall(freeze)
			} else { // and when a step is slow
				p.Machine.Post(func() { p.World.Background.After(0, func() { p.Machine.Spend(freeze) }) })
			}
		}
		// It finds them at each stage of joining.
		for i := range 12 {
			p.connect(homeAddr(i, 0), fmt.Sprint("Guest", i))
			p.play(tick, 1)
		}
		stall()
		p.play(2*freeze, 1)

		p.Reload()
		stall()
		p.play(freeze+time.Second, 1)
		p.expectAllConnected(0)
		p.ExpectLogged(1, "saved")
	})
}

func TestHonestWorkOutlastsAStallThatEndsJustInTime(t *testing.T) {
	// Each is given about as long as the stall lasts, and has more to do after it.
	const script = `
		const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
		const work = async () => { await sleep(400); await sleep(400); };
		OnPlayerJoining(work);
		system.start(async ({ reload }) => { if (reload) { await work(); Log("started"); } });`
	eachSeed(t, 1, func(t *testing.T, seed uint64) {
		p := newHonestGame(t, seed, script, func(s *harness.Setup) { s.Config.Script.JoinTimeout = freeze })
		stall := func() {
			p.play(200*time.Millisecond, 1)
			p.Machine.Stall(freeze - 300*time.Millisecond)
			p.play(2*freeze, 1)
		}
		p.connect(homeAddr(1, 0), "Guest")
		stall()
		p.Machine.Post(p.Host.Reload)
		stall()
		p.expectAllConnected(0)
		p.ExpectLogged(1, "started")
	})
}

func TestHonestTwentyShareAnAddress(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, seed uint64) {
		p := newHonestGame(t, seed, "", func(s *harness.Setup) { s.Config.Server.Password = "sesame" })
		// They come at the same instant, and twice more within the minute.
		for round := range 3 {
			for _, g := range p.players {
				g.Close()
			}
			p.Net.Run(2 * time.Second)
			p.players = nil
			for i := range 20 {
				p.connect(homeAddr(1, 20*round+i), fmt.Sprint("Guest", i))
			}
			p.play(3*time.Second, 1)
		}
		p.expectAllConnected(40)
		p.ExpectLogged(40, "player left", "closed the connection")
	})
}

func TestHonestTwentyAreNotTakenForOneWhoKeepsComingBack(t *testing.T) {
	p := newHonestGame(t, 0, "")
	p.Net.Conditions = sim.Conditions{}
	// Two addresses use up all that those who keep coming back may share.
	for port := 0; p.Logged("too many joins") == 0; port++ {
		if port == 500 {
			t.Fatal("nobody was held back")
		}
		for host := range 2 {
			g := p.connect(homeAddr(2+host, port), fmt.Sprint("Pest", host, "_", port))
			p.Until("an answer", func() bool { return g.ID() >= 0 || g.Err() != nil })
			g.Close()
			p.Until("the quit", func() bool { return g.Err() != nil })
		}
	}
	for i := range 20 {
		p.connect(homeAddr(1, i), fmt.Sprint("Guest", i))
	}
	p.Net.Run(2 * time.Second)
	p.ExpectLogged(20, "player joined", "name=Guest")
}

func TestHonestReconnectFromTheSamePort(t *testing.T) {
	ways := []struct {
		leave func(*honestGame, *honestPlayer)
		cause string
	}{
		{func(p *honestGame, g *honestPlayer) {
			g.Close()
			p.Until("the quit", func() bool { return g.Err() != nil })
		}, "closed the connection"},
		{func(*honestGame, *honestPlayer) {}, "from the same port"}, // a crash
		{func(p *honestGame, g *honestPlayer) { g.Machine.Detach(); p.Eval(fmt.Sprintf("Kick(%d)", g.ID())) }, "kicked by the gamemode"},
	}
	eachSeed(t, 3, func(t *testing.T, seed uint64) {
		p, way := newHonestGame(t, seed, "OnPlayerDisconnect((id, reason) => Log('reason', reason));"), ways[seed%3]
		p.connect(homeAddr(1, 1), "Neighbour")
		first := p.connect(homeAddr(1, 0), "Ann")
		p.play(3*time.Second, 1)
		way.leave(p, first)
		p.players = p.players[:1]
		p.connect(homeAddr(1, 0), "Ann")
		p.play(14*time.Second, 1)
		p.expectAllConnected(1)
		p.ExpectLogged(1, "player left", "name=Ann", way.cause)
		p.ExpectLogged(1, fmt.Sprint("reason ", []int{1, 0, 2}[seed%3]))
	})
}
