package bench

import (
	"fmt"
	"net/netip"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/server"
	"knight/internal/world/customrpc"
)

const crowdSize = 100

// interceptSetups are the scripts to compare. Each gives a list of handles.
var interceptSetups = []struct{ name, code string }{
	{"none", `[]`},
	{"none-again", `[]`},
	{"ten-where", `ten((n) => InterceptSync("OnFootSync", fail, { where: { weapon: [35, 36, 37 + n] } }))`},
	{"ten-changed", `ten(() => InterceptSync("OnFootSync", () => {}, { changed: ["weapon", "health"] }))`},
	{"ten-outgoing", `ten((n) => InterceptSync("OnFootSync", fail, { direction: "outgoing", where: { weapon: 35 + n } }))`},
	{"no-field", `[InterceptSync("OnFootSync", (id, sync) => {})]`},
	{"two-fields", `[InterceptSync("OnFootSync", (id, sync) => { sum += sync.health + sync.weapon })]`},
	{"two-getters", `[OnPlayerUpdate((id) => { sum += GetPlayerHealth(id) + GetPlayerWeapon(id) })]`},
}

const interceptScript = `
let sum = 0, handles = [];
const ten = (add) => Array.from({ length: 10 }, (_, n) => add(n));
const fail = () => { throw new Error("the filter matched"); };
globalThis.use = (n) => { for (const handle of handles) handle.remove(); handles = setups[n](); };
const setups = [];
`

func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // Linux has this clock
	return time.Duration(now.Nano())
}

// timedServer adds up the CPU time of a server's steps, without that of its bots.
type timedServer struct {
	*server.Server
	spent time.Duration
}

func (s *timedServer) Receive(at time.Time, from netip.AddrPort, datagram []byte) {
	began := threadTime()
	s.Server.Receive(at, from, datagram)
	s.spent += threadTime() - began
}

func (s *timedServer) Step(now time.Time) time.Time {
	began := threadTime()
	next := s.Server.Step(now)
	s.spent += threadTime() - began
	return next
}

// crowd is 100 players who all see each other, on the simulated network.
type crowd struct {
	*harness.Harness
	bots  []*harness.Bot
	timed *timedServer
	sync  protocol.OnFootSync
}

func newCrowd(b *testing.B, script string) *crowd {
	c := &crowd{Harness: harness.New(b, script, func(s *harness.Setup) { s.Config.Server.MaxPlayers = crowdSize })}
	c.sync = protocol.OnFootSync{Rot: geom.Quat{W: 1}, Health: 100, Weapon: 24, Velocity: geom.Vec3{X: 0.1}, Animation: 1231}
	for n := range crowdSize {
		c.bots = append(c.bots, c.Spawn(fmt.Sprint("Bot", n), geom.Vec3{}))
	}
	c.timed = &timedServer{Server: c.Server.Server}
	c.Machine.Attach(c.timed)
	c.play(40)
	return c
}

// play has each player send some syncs, 30 ms apart, and returns the server's CPU time.
func (c *crowd) play(syncs int) time.Duration {
	var codec protocol.Codec
	c.timed.spent = 0
	for range syncs {
		c.sync.Pos.X += 0.001
		for n, bot := range c.bots {
			_ = bot.SendRaw(codec.Encode(&c.sync, protocol.Dialect{}))
			if n%10 == 9 {
				c.Net.Run(3 * time.Millisecond)
			}
			bot.Forget()
		}
	}
	return c.timed.spent
}

// handle returns the CPU time that the world and the script take for one sync, without sending any.
func (c *crowd) handle() (each time.Duration) {
	const syncs = 5000
	body, bits := new(protocol.Codec).Encode(&c.sync, protocol.Dialect{})
	c.Machine.Post(func() {
		players, began := c.World.Players, threadTime()
		for n := range syncs {
			players.Receive(players.Get(n%crowdSize), players.Now(), body, bits)
		}
		each = (threadTime() - began) / syncs
	})
	c.Settle()
	return each
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkIntercept reports, for each setup, the server's CPU over that with no interceptor, and
// what the setup adds to the handling of a sync. That figure varies less on a busy machine.
// The kernel's share of a real server is not in it.
func BenchmarkIntercept(b *testing.B) {
	const rounds, syncsPerRound = 21, 3
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	script := interceptScript
	for _, setup := range interceptSetups {
		script += "setups.push(() => " + setup.code + ");\n"
	}
	c := newCrowd(b, script)
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // the bots' garbage must not count
	ratios, added := make([][]float64, len(interceptSetups)), make([][]float64, len(interceptSetups))
	var perSync []float64
	for b.Loop() {
		for range rounds {
			runtime.GC()
			var floor, floorEach time.Duration
			for n := range interceptSetups {
				c.Eval(fmt.Sprintf("use(%d)", n))
				each := c.handle()
				spent := c.play(syncsPerRound)
				if n == 0 {
					floor, floorEach = spent, each
					perSync = append(perSync, float64(spent)/(syncsPerRound*crowdSize))
				}
				ratios[n], added[n] = append(ratios[n], float64(spent)/float64(floor)), append(added[n], float64(each-floorEach))
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(perSync), "none-ns/sync")
	for n, setup := range interceptSetups[1:] {
		b.ReportMetric(median(ratios[n+1]), setup.name+"/none")
		b.ReportMetric(100*median(added[n+1])/median(perSync), setup.name+"-added-%")
		b.ReportMetric(median(added[n+1]), setup.name+"-added-ns")
	}
}

// BenchmarkBroadcast reports what a custom RPC to the crowd costs for each recipient.
func BenchmarkBroadcast(b *testing.B) {
	const broadcasts = 50
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	c := newCrowd(b, "")
	var spent time.Duration
	for b.Loop() {
		c.Machine.Post(func() {
			everyone, began := slices.Collect(c.World.Players.All()), threadTime()
			for range broadcasts {
				_, _ = c.World.RPC.SendTo(everyone, 200, make([]byte, 16), customrpc.Delivery{Reliable: true})
			}
			spent += threadTime() - began
		})
		c.play(2)
	}
	b.ReportMetric(float64(spent)/float64(b.N*broadcasts*crowdSize), "ns/op")
}
