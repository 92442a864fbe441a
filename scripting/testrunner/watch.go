package testrunner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"knight/internal/server"
	"knight/scripting/internal/bundle"
	"knight/scripting/internal/watch"
)

// searchPeriod is how often to look for new test files, and to poll file systems that send no events.
const searchPeriod = time.Second

func watchAndRun(ctx context.Context, o Options, addons server.Addons) {
	changed := make(chan struct{}, 1)
	watcher := watch.New(watch.Options{Poll: searchPeriod, Changed: func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}})
	defer watcher.Close()
	search := time.NewTicker(searchPeriod)
	defer search.Stop()

	for ctx.Err() == nil {
		files, _ := pickTests(o)
		inputs, err := runAll(ctx, o, addons)
		if err != nil && !errors.Is(err, ErrFailed) {
			fmt.Fprintln(o.Output, err)
		}
		watcher.Set(merge(inputs))
		fmt.Fprint(o.Output, "waiting for a change\n\n")
		for waiting := true; waiting; {
			select {
			case <-ctx.Done():
				return
			case <-changed:
				waiting = false
			case <-search.C:
				now, _ := pickTests(o)
				waiting = slices.Equal(now, files)
			}
		}
	}
}

// merge keeps the first hash of a file, so that a save in mid-run is noticed.
func merge(all []bundle.Inputs) bundle.Inputs {
	merged := bundle.Inputs{Hashes: map[string]bundle.Hash{}}
	for _, inputs := range slices.Backward(all) {
		maps.Copy(merged.Hashes, inputs.Hashes)
		merged.Dirs = append(merged.Dirs, inputs.Dirs...)
	}
	slices.Sort(merged.Dirs)
	merged.Files, merged.Dirs = slices.Sorted(maps.Keys(merged.Hashes)), slices.Compact(merged.Dirs)
	return merged
}
