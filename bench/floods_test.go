//go:build !race

package bench

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/bench/gamemodes"
	"knight/bench/internal/flood"
	"knight/client"
	"knight/internal/dev/harness"
)

// These are the floods of the command in ./floods, in virtual time, with fewer
// bots and datagrams. They check every promise but the one about latency.
// They run on one goroutine, where the race detector would only cost time.
const (
	floodTime, floodTick = 12 * time.Second, 20 * time.Millisecond
	// Floods of full datagrams get the slow rate, which is still far over a connection's budget.
	floodRate, slowRate = 3000, 2000
	floodBots           = 3
	// fullest is the time just before the first of a flood's clients is disconnected.
	fullest = 9 * time.Second
)

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// playFlood runs one flood, and returns the promises that it broke.
func playFlood(h *harness.Harness, index int, everySecond func(elapsed time.Duration)) []string {
	type reply struct {
		to   netip.AddrPort
		data []byte
	}
	var replies []reply
	h.Net.Tap = func(_, to netip.AddrPort, datagram []byte) bool {
		ours := flood.Network.Contains(to.Addr())
		if ours {
			replies = append(replies, reply{to, slices.Clone(datagram)})
		}
		return !ours
	}
	defer func() { h.Net.Tap = nil }()
	rate := floodRate
	if flood.All[index].Bulky {
		rate = slowRate
	}
	var scratch []byte
	logged := len(h.Log())
	run := flood.Start(index, harness.Addr, h.Net.Now(), func(from netip.AddrPort, datagram []byte) {
		scratch = append(scratch[:0], datagram...)
		h.Receive(h.Net.Now(), from, scratch)
	})
	everySecond(0)
	for elapsed := floodTick; elapsed <= floodTime || run.Waiting(); elapsed += floodTick {
		arrived := replies
		replies = nil
		for _, r := range arrived {
			run.Receive(h.Net.Now(), r.to, r.data)
		}
		run.Step(h.Net.Now(), int(float64(rate)*min(elapsed, floodTime).Seconds()))
		h.Machine.Wake()
		h.Net.Run(floodTick)
		if elapsed == 5*time.Second || elapsed == 8*time.Second {
			run.Invite()
		} else if elapsed == floodTime && run.Forged {
			run.InviteVictim()
		}
		if elapsed%time.Second == 0 {
			everySecond(elapsed)
		}
	}
	return run.Broken(slices.Collect(strings.Lines(h.Log()[logged:])))
}

// No other test of this package may run meanwhile, since it reads the heap.
func TestFloods(t *testing.T) {
	for index, f := range flood.All {
		t.Run(f.Name, func(t *testing.T) {
			h := harness.New(t, gamemodes.JavaScript, floodSetup)
			h.LivelyBots = true
			var bots []*harness.Bot
			for i := range floodBots {
				bots = append(bots, h.JoinAs(honest(fmt.Sprint("Honest", i))))
			}
			before, grown, asked, answered := liveHeap(), 0, 0, 0
			count := func() {
				for _, bot := range bots {
					answered += len(bot.Payloads(201))
					bot.Forget()
				}
			}
			for _, broken := range playFlood(h, index, func(elapsed time.Duration) {
				count()
				if elapsed == fullest {
					grown = liveHeap() - before
				}
				if asked != answered {
					t.Errorf("after a second, %d of %d echoes had come back", answered, asked)
				}
				asked, answered = len(bots), 0
				for _, bot := range bots {
					harness.Must(t, bot.SendRPC(200, make([]byte, 8)))
				}
			}) {
				t.Error(broken)
			}
			h.Net.Run(2*time.Minute + 10*time.Second)
			count()
			left := liveHeap() - before
			t.Logf("the heap grew by %d KiB, of which %d KiB stayed", grown>>10, left>>10)
			// A player who leaves may leave memory for the next one to reuse. Forged addresses must leave nothing.
			if grown > flood.HeapGrowth || left > flood.HeapLeft || f.Forged && left > 256<<10 {
				t.Error("that is too much")
			}
			for _, bot := range bots {
				harness.Must(t, bot.Err())
			}
			if h.Connections() != len(bots) {
				t.Errorf("%d connections are left for %d players", h.Connections(), len(bots))
			}
			harness.Equal(t, h.Console("bans"), "No bans found.")
		})
	}
}

// What the transport counts against limits.memory must be close to what Go holds for it.
func TestFloodsKeepToTheMemoryLimit(t *testing.T) {
	const limit = 1 << 20 // a quarter of what either would hold without it
	for _, name := range []string{"splits that never finish", "ordering holes"} {
		t.Run(name, func(t *testing.T) {
			h := harness.New(t, gamemodes.JavaScript, floodSetup, func(s *harness.Setup) { s.Config.Limits.Memory = limit })
			bot := h.JoinAs(honest("Honest"))
			var before, most int
			playFlood(h, slices.IndexFunc(flood.All, func(f flood.Flood) bool { return f.Name == name }), func(elapsed time.Duration) {
				if elapsed == 0 {
					before = liveHeap()
				} else if elapsed%(3*time.Second) == 0 {
					most = max(most, liveHeap()-before)
				}
			})
			harness.Must(t, bot.Err())
			t.Logf("the heap grew by %d KiB", most>>10)
			if most > 2*limit || h.Logged("held the most memory") == 0 {
				t.Error("the limit did not hold it")
			}
		})
	}
}

func floodSetup(s *harness.Setup) {
	s.Config.Server.Password, s.Config.Rcon.Password = flood.Password, flood.RconPassword
	s.Log = infoOnly(s.Log)
}

func honest(name string) client.Options {
	return client.Options{Name: name, Password: flood.Password, ClientMod: true}
}

// infoOnly gives a log the default level.
func infoOnly(log *slog.Logger) *slog.Logger { return slog.New(infoHandler{log.Handler()}) }

type infoHandler struct{ slog.Handler }

func (infoHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
