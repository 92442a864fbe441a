package bench

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

const (
	reloadBots = 20
	// requestPeriod is the time between requests of all bots together. Shorter pauses cannot be measured.
	requestPeriod = 250 * time.Microsecond
	betweenSaves  = 300 * time.Millisecond
)

// counting answers with the request's number, how many requests of that player
// all versions have handled, and its own version.
const counting = `const seen = system.playerState("seen", () => ({ count: 0 }));
HandleCustomRPC(200, (rpc) => {
  const number = rpc.reader.read_uint32();
  SendCustomRPC(rpc.playerid, 201, RPCPack("u32", number, "u32", ++seen(rpc.playerid).count, "u32", %d));
});
`

// feature is 25 lines, of which a gamemode has 200.
const feature = `
interface Shop# { name: string; price: number; stock: number }
const shop# = system.state("shop#", (): Shop# => ({ name: "Shop #", price: 10 + #, stock: 50 }));
const door# = CreatePickup(1274, 1, # * 10, 0, 10);
CreateObject(980, # * 10, 5, 10, 0, 0, 90);
function sell#(playerid: PlayerId, amount: number): string {
  const cost = shop#.price * amount;
  if (amount > shop#.stock) {
    return shop#.name + " has only " + shop#.stock + " left.";
  }
  if ((GetPlayerMoney(playerid) ?? 0) < cost) {
    return "That costs $" + cost + ".";
  }
  shop#.stock -= amount;
  GivePlayerMoney(playerid, -cost);
  return "Thank you.";
}
Command("buy#", { amount: "int(1..)" }, (playerid, { amount }) => {
  SendClientMessage(playerid, -1, sell#(playerid, amount));
}, { description: "Buy from shop #" });
OnPlayerPickUpPickup((playerid, pickupid) => {
  if (pickupid === door#) {
    GameTextForPlayer(playerid, shop#.name, 2000, 1);
  }
});
`

func largeGamemode(version int) []byte {
	text := fmt.Appendf(nil, counting, version)
	for n := range 200 {
		text = append(text, strings.ReplaceAll(feature, "#", fmt.Sprint(n))...)
	}
	return text
}

// answers is when each version was first and last heard, by any bot.
type answers struct {
	mu          sync.Mutex
	first, last map[int]time.Time
	count       atomic.Int64
}

// collect fails unless a bot's every request is handled once, and in order.
func (a *answers) collect(ctx context.Context, bot *client.Bot) error {
	for want := uint32(1); ; want++ {
		reply, err := bot.NextRPC(ctx, 201)
		if err != nil {
			return err
		}
		now := time.Now()
		field := func(i int) uint32 { return binary.LittleEndian.Uint32(reply.Payload[4*i:]) }
		if field(0) != want || field(1) != want {
			return fmt.Errorf("reply %d is to request %d, and the gamemode has handled %d", want, field(0), field(1))
		}
		version := int(field(2))
		a.mu.Lock()
		a.last[version] = now
		if a.first[version].IsZero() {
			a.first[version] = now
		}
		a.mu.Unlock()
		a.count.Add(1)
	}
}

func (a *answers) heard(version int) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.first[version].IsZero()
}

// request makes the bots send in turn until ctx ends, and returns how many requests they sent.
func request(ctx context.Context, bots []*client.Bot) (sent int, err error) {
	for began := time.Now(); ctx.Err() == nil && err == nil; sent++ {
		time.Sleep(time.Until(began.Add(time.Duration(sent) * requestPeriod)))
		err = bots[sent%len(bots)].SendRPC(200, binary.LittleEndian.AppendUint32(nil, uint32(sent/len(bots)+1)))
	}
	return sent, err
}

func await(b *testing.B, what string, cond func() bool) {
	for deadline := time.Now().Add(10 * time.Second); !cond(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("waited in vain for %s", what)
		}
	}
}

func BenchmarkReload(b *testing.B) {
	dir := b.TempDir()
	save := func(version int) time.Time {
		text, began := largeGamemode(version), time.Now()
		harness.Must(b, os.WriteFile(filepath.Join(dir, "main.ts"), text, 0o600))
		return began
	}
	saved := []time.Time{save(0)}
	server := start(b, dir, "main.ts", "KNIGHT_RPC_RATE_LIMIT=0", "KNIGHT_LIMITS_MESSAGES_PER_SECOND=0")

	all := answers{first: map[int]time.Time{}, last: map[int]time.Time{}}
	var bots []*client.Bot
	var collecting, requesting sync.WaitGroup
	b.Cleanup(collecting.Wait)
	for n := range reloadBots {
		bot, err := client.Dial(b.Context(), server.addr.String(), client.Options{Name: fmt.Sprint("Bot", n)})
		harness.Must(b, err)
		bots = append(bots, bot)
		collecting.Go(func() {
			defer bot.Close()
			if err := all.collect(b.Context(), bot); !errors.Is(err, context.Canceled) {
				b.Error(err)
			}
		})
	}
	load, stopLoad := context.WithCancel(b.Context())
	defer stopLoad()
	var sent int
	var sendErr error
	requesting.Go(func() { sent, sendErr = request(load, bots) })

	for b.Loop() {
		time.Sleep(betweenSaves)
		version := len(saved)
		saved = append(saved, save(version))
		await(b, "the new version", func() bool { return all.heard(version) })
	}
	stopLoad()
	requesting.Wait()
	harness.Must(b, sendErr)
	await(b, "every request to be answered", func() bool { return all.count.Load() == int64(sent) })

	var delays, pauses []time.Duration
	for version := 1; version < len(saved); version++ {
		delays = append(delays, all.first[version].Sub(saved[version]))
		pauses = append(pauses, all.first[version].Sub(all.last[version-1]))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMicroseconds(delays)/1000, "save-to-answer-ms")
	b.ReportMetric(slices.Max(delays).Seconds()*1000, "worst-save-to-answer-ms")
	b.ReportMetric(medianMicroseconds(pauses)/1000, "pause-ms")
	b.ReportMetric(slices.Max(pauses).Seconds()*1000, "worst-pause-ms")
	b.ReportMetric(float64(sent), "requests")
}
