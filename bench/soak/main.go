// Command soak runs a knightd of its own for a long time, with bots that come
// and go and a gamemode that keeps being saved. It fails unless the server's
// heap, goroutines and open files stay flat. It needs Linux.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"os/signal"
	"sync"
	"time"

	"knight/bench/internal/monitor"
	"knight/internal/tool/swarm"
)

const (
	visit     = 30 * time.Second
	saveEvery = 3 * time.Second
	// By the end of the warm-up, the server has begun to reuse the ids and state of players who left.
	warmup  = 90 * time.Second
	samples = 120
)

type options struct {
	bots     int
	duration time.Duration
	profiles string
	program  string
}

func main() {
	var o options
	flag.IntVar(&o.bots, "bots", 200, "how many bots play")
	flag.DurationVar(&o.duration, "duration", 30*time.Minute, "how long to measure, after a warm-up of "+warmup.String())
	flag.StringVar(&o.profiles, "profiles", "", "a `folder` for the heap profiles of the start and the end")
	flag.StringVar(&o.program, "knightd", "", "the `program` to test, in place of a fresh build")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, o); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) error {
	if o.duration < time.Minute || flag.NArg() > 0 {
		return errors.New("it takes no arguments, and a -duration of at least 1m")
	}
	dir, err := os.MkdirTemp("", "knight-soak-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := save(dir, 0); err != nil {
		return err
	}
	// A bot that vanishes keeps its slot until it times out. On a busy machine, a handler may be held up.
	server, err := monitor.Start(o.program, dir, netip.MustParseAddr("127.0.0.1"), "KNIGHT_SERVER_MAX_PLAYERS=1000", "KNIGHT_SCRIPT_TIMEOUT=5s")
	if err != nil {
		return err
	}
	stalls := monitor.WatchStalls()
	return stalls.Explain(errors.Join(soak(ctx, o, server, dir), server.Stop()))
}

func soak(ctx context.Context, o options, server *monitor.Server, dir string) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var (
		work  sync.WaitGroup
		taken []sample
		start sync.Once
	)
	work.Go(func() { fail(keepSaving(ctx, dir)) })
	scenario := swarm.Scenario{
		Name: "soak", Movement: swarm.RingRoad, Visit: visit, Frames: 8,
		Command: "/ping", Commands: 11, Echoes: 0.5, Lines: 0.02,
	}
	// The sampler ends the run, so that its last sample still has all the bots.
	report, err := swarm.Run(ctx, swarm.Config{
		Server: server.Addr, Scenario: scenario, Bots: o.bots, Name: "Bot", PID: server.PID(), Warmup: warmup, Duration: 2 * o.duration,
		Progress: func(p swarm.Progress) {
			if p.Phase != swarm.Measuring {
				return
			}
			start.Do(func() {
				work.Go(func() {
					var err error
					taken, err = watch(ctx, o, server)
					fail(err)
				})
			})
		},
	})
	fail(nil)
	work.Wait()
	if err != nil || len(taken) < samples {
		return errors.Join(err, fmt.Errorf("the run ended early: %w", context.Cause(ctx)))
	}
	return judge(os.Stdout, o, taken, report)
}

// watch takes the samples, and prints some as it goes.
func watch(ctx context.Context, o options, server *monitor.Server) ([]sample, error) {
	if err := server.KeepHeapProfile(o.profiles, "start.heap"); err != nil {
		return nil, err
	}
	var taken []sample
	began, ticks := time.Now(), time.Tick(o.duration/samples)
	fmt.Println(sampleHeader)
	for len(taken) < samples {
		select {
		case <-ctx.Done():
			return nil, nil
		case <-ticks:
		}
		s, err := takeSample(server)
		for tries := 1; err != nil && tries < 5 && ctx.Err() == nil; tries++ { // a busy machine may time a request out
			fmt.Println("a sample failed:", err)
			s, err = takeSample(server)
		}
		if err != nil {
			return nil, err
		}
		taken = append(taken, s)
		if len(taken)%4 == 0 {
			fmt.Println(s.row(time.Since(began)))
		}
	}
	return taken, server.KeepHeapProfile(o.profiles, "end.heap")
}
