// Command runfuzz fuzzes every target of the named packages, or of ./..., where go test takes only one.
// It prints what each got, since minutes on a busy machine may hold little work.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"sync"
	"time"
)

func main() {
	span := flag.Duration("time", 5*time.Minute, "how long to fuzz each target")
	atOnce := flag.Int("p", runtime.GOMAXPROCS(0), "how many targets to fuzz at once, with one worker each")
	only := flag.String("run", "", "only the targets whose name matches this `regexp`")
	list := flag.Bool("list", false, "name the targets, and fuzz none")
	flag.Parse()
	if err := run(flag.Args(), *only, *list, *span, *atOnce); err != nil {
		fmt.Fprintln(os.Stderr, "runfuzz:", err)
		os.Exit(1)
	}
}

func run(patterns []string, only string, list bool, span time.Duration, atOnce int) error {
	if span <= 0 || atOnce < 1 {
		return errors.New("-time and -p must be above zero")
	}
	wanted, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-run: %w", err)
	}
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	targets, err := findTargets(patterns, wanted)
	if err != nil {
		return err
	}
	if list {
		for _, t := range targets {
			fmt.Println(t)
		}
		return nil
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return campaign(ctx, targets, span, atOnce)
}

func campaign(ctx context.Context, targets []target, span time.Duration, atOnce int) error {
	f, err := newFuzzer()
	if err != nil {
		return err
	}
	defer os.RemoveAll(f.binaries)

	results := make(chan result)
	go func() {
		defer close(results)
		var running sync.WaitGroup
		defer running.Wait()
		slots := make(chan struct{}, atOnce)
		for _, t := range targets {
			// Builds take turns, so that none repeats the work of another.
			binary, err := f.build(ctx, t)
			slots <- struct{}{}
			if ctx.Err() != nil {
				return
			}
			running.Go(func() {
				defer func() { <-slots }()
				if err != nil {
					results <- result{target: t, err: err}
				} else {
					results <- f.fuzz(ctx, t, binary, span)
				}
			})
		}
	}()

	const row = "%-52s %12v %8v %8v  %s\n"
	fmt.Printf(row, "target", "executions", "CPU", "wall", "result")
	passed := 0
	for r := range results {
		if r.err == nil {
			passed++
		}
		fmt.Printf(row, r.target, r.executions, r.cpu.Round(time.Second), r.wall.Round(time.Second), r.verdict())
	}
	if passed < len(targets) {
		return fmt.Errorf("only %d of %d targets passed", passed, len(targets))
	}
	return nil
}
