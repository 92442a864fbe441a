package main

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"knight/bench/internal/flood"
	"knight/bench/internal/monitor"
)

const (
	// floodTime is longer than the 10 s for which the server tolerates a misbehaving client.
	floodTime, calmTime = 12 * time.Second, 5 * time.Second
	// recoveryTime is how long after the last flood the memory must be back.
	recoveryTime = 25 * time.Second
	mib          = 1 << 20
)

// trial is the server under test, and all that talks to it.
type trial struct {
	options
	server   *monitor.Server
	players  *players
	sockets  *sockets
	calmHeap float64
	broken   []error
}

func (t *trial) expect(kept bool, format string, args ...any) {
	if !kept {
		t.broken = append(t.broken, fmt.Errorf(format, args...))
	}
}

func measure(ctx context.Context, o options, server *monitor.Server) (err error) {
	only, err := regexp.Compile(o.only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	wanted := func(f flood.Flood) bool { return only.MatchString(f.Name) }
	if !slices.ContainsFunc(flood.All, wanted) {
		return fmt.Errorf("the name of no flood matches %q", o.only)
	}
	t := &trial{options: o, server: server}
	t.sockets, err = openSockets(server.Addr)
	if err != nil {
		return err
	}
	defer t.sockets.close()
	t.players, err = startPlayers(ctx, server.Addr)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(errors.Join(t.broken...), err, t.players.finish()) }()
	t.calmHeap, err = server.LiveHeap()
	if err != nil {
		return err
	}
	fmt.Println("| flood | datagrams read a second | server CPU, % | p99, ms | join, ms | heap, MiB more | resident, MiB | log entries | joins and quits | bytes back per byte |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	if err := t.row("none", func() *flood.Run { sleep(ctx, calmTime); return nil }); err != nil {
		return err
	}
	for index, f := range flood.All {
		if wanted(f) {
			if err := errors.Join(t.row(f.Name, func() *flood.Run { return t.flood(ctx, index) }), ctx.Err()); err != nil {
				return err
			}
		}
	}
	return t.awaitRecovery(ctx)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// flood runs one flood. A machine that falls behind sends less, rather than bursts.
func (t *trial) flood(ctx context.Context, index int) *flood.Run {
	const tick, longestBurst = time.Millisecond, 5 * time.Millisecond
	began := time.Now()
	run := flood.Start(index, t.server.Addr, began, t.sockets.send)
	// A player who joins in a flood's first moments may have to try again; see docs/reference/details/security.md.
	invitations := []time.Duration{2 * time.Second, 5 * time.Second, 8 * time.Second}
	over, total := false, 0
	for last := began; ctx.Err() == nil && (!over || run.Waiting()); time.Sleep(tick) {
		now := time.Now()
		t.sockets.poll(func(to netip.AddrPort, datagram []byte) { run.Receive(now, to, datagram) })
		if !over {
			total = min(total+t.datagrams(now.Sub(last)), run.Sent+t.datagrams(longestBurst))
		}
		run.Step(now, total)
		last = now
		if len(invitations) > 0 && now.Sub(began) >= invitations[0] {
			invitations = invitations[1:]
			run.Invite()
		}
		if !over && now.Sub(began) >= floodTime {
			over = true
			if run.Forged {
				run.InviteVictim()
			}
		}
	}
	return run
}

func (t *trial) datagrams(in time.Duration) int { return max(1, int(float64(t.rate)*in.Seconds())) }

// row measures the server while play runs, prints that, and notes the promises that were broken.
func (t *trial) row(name string, play func() *flood.Run) error {
	before, err := t.server.Metrics()
	if err != nil {
		return err
	}
	t.server.Take()
	t.players.lap()
	// The heap is read just before the first of a flood's clients is thrown out, and again at the end.
	var (
		midHeap float64
		midErr  error
		read    = make(chan struct{})
	)
	midway := time.AfterFunc(floodTime*3/4, func() {
		defer close(read)
		midHeap, midErr = t.server.LiveHeap()
		midErr = errors.Join(midErr, t.server.KeepHeapProfile(t.profiles, name+".heap"))
	})
	began := time.Now()
	run := play()
	seconds := time.Since(began).Seconds()
	if !midway.Stop() {
		<-read
	}
	playing, answers, p99 := t.players.lap()
	log := t.server.Take()
	if t.verbose {
		fmt.Fprintln(os.Stderr, strings.Join(log, "\n"))
	}
	after, scraped := t.server.Metrics()
	heap, collected := t.server.LiveHeap()
	bans, listed := t.server.Console("bans")
	resident, measured := t.server.PeakResident()
	if err := errors.Join(midErr, scraped, collected, listed, measured); err != nil {
		return err
	}

	grown := max(heap, midHeap) - t.calmHeap
	t.expect(playing == honestBots, "%s: only %d honest bots are left", name, playing)
	t.expect(answers > 0 && p99 < flood.SlowestP99, "%s: the p99 of %d round trips was %v", name, answers, p99)
	t.expect(grown <= flood.HeapGrowth, "%s: the live heap grew by %.0f MiB", name, grown/mib)
	t.expect(resident <= flood.MostResident, "%s: the server took %.0f MiB", name, resident/mib)
	t.expect(slices.Equal(bans, []string{"No bans found."}), "%s: there are bans: %q", name, bans)
	join, returned := "", ""
	if run != nil {
		join, returned = fmt.Sprint(run.SlowestJoin().Milliseconds()), fmt.Sprintf("%.2f", run.Returned())
		for _, broken := range run.Broken(log) {
			t.expect(false, "%s: %s", name, broken)
		}
	}
	_, entries, joinsAndQuits := flood.CountLog(log)
	perSecond := func(metric string) float64 { return (after[metric] - before[metric]) / seconds }
	fmt.Printf("| %s | %.0f | %.0f | %.1f | %s | %.1f | %.0f | %d | %d | %s |\n", name, perSecond("knight_datagrams_received_total"),
		100*perSecond("process_cpu_seconds_total"), p99.Seconds()*1000, join, grown/mib, resident/mib, entries, joinsAndQuits, returned)
	return nil
}

// awaitRecovery waits until the floods' clients have gone, and their memory too.
func (t *trial) awaitRecovery(ctx context.Context) error {
	for began := time.Now(); ctx.Err() == nil; sleep(ctx, time.Second) {
		m, scraped := t.server.Metrics()
		heap, collected := t.server.LiveHeap()
		if err := errors.Join(scraped, collected); err != nil {
			return err
		}
		left, players, waited := heap-t.calmHeap, m["knight_players"], time.Since(began)
		if back := left <= flood.HeapLeft && players == honestBots; back || waited > recoveryTime {
			fmt.Printf("\nAfter %.0f s of calm there are %.0f players, and the live heap is %.1f MiB above the %.1f MiB that it was.\n",
				waited.Seconds(), players, left/mib, t.calmHeap/mib)
			t.expect(back, "the server did not return to how it was")
			return t.server.KeepHeapProfile(t.profiles, "end.heap")
		}
	}
	return ctx.Err()
}
