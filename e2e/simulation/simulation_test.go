package simulation

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"net/netip"
	"runtime/debug"
	"slices"
	"testing"
)

var (
	seedCount = flag.Uint64("seeds", 0, "how many seeds to play; 0 is the few that each test plays by default")
	firstSeed = flag.Uint64("first-seed", 0, "the seed to begin with")
)

const longSession = "Veteran"

// eachSeed plays each in a subtest, and reports whether all that were asked for ran and passed.
func eachSeed(t *testing.T, usual uint64, play func(t *testing.T, seed uint64)) (whole bool) {
	// A game ends with a collection, and needs no other.
	defer debug.SetGCPercent(debug.SetGCPercent(1000))
	name, count, passed := t.Name(), usual, uint64(0)
	if *seedCount > 0 {
		count = *seedCount
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			defer func() {
				if t.Failed() {
					t.Logf("to replay: go test ./e2e/simulation -run '%s$' -first-seed %d -seeds 1", name, seed)
				}
			}()
			defer failOnPanic(t)
			play(t, seed)
			if !t.Failed() {
				passed++
			}
		})
	}
	t.Logf("%d of %d seeds passed", passed, count)
	return passed == count && count >= usual
}

// failOnPanic keeps a panic outside the engine's own guard from hiding the seed.
func failOnPanic(t *testing.T) {
	if bug := recover(); bug != nil {
		t.Errorf("panic: %v\n%s", bug, debug.Stack())
	}
}

func TestSimulation(t *testing.T) {
	counts := tally{}
	whole := eachSeed(t, 20, func(t *testing.T, seed uint64) { newGame(t, seed, counts).play() })
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%9d %s", counts[what], what)
	}
	// Invariants hold easily where nothing happens.
	for _, what := range []string{
		"RPCs to the server", "RPCs to a bot", "RPCs over a limit", "kicks", "quits", "timeouts", "reloads", "logged throws", "partitions",
		"freezes of a bot", "stalls of the server", "blobs there and back", "states of streams", "views compared",
		"kicks that the bot was told of",
	} {
		if whole && counts[what] == 0 {
			t.Errorf("the games had no %s", what)
		}
	}
}

func TestASeedReplays(t *testing.T) {
	traffic := func(seed uint64) string {
		g, sum := newGame(t, seed, tally{}), sha256.New()
		tap := g.Net.Tap
		g.Net.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
			_, _ = fmt.Fprintln(sum, g.Net.Now().UnixNano(), from, to, string(datagram))
			return tap(from, to, datagram)
		}
		g.play()
		return string(sum.Sum(nil))
	}
	last := ""
	eachSeed(t, 2, func(t *testing.T, seed uint64) {
		first := traffic(seed)
		if first != traffic(seed) || first == last {
			t.Error("the datagrams do not follow from the seed")
		}
		last = first
	})
}
