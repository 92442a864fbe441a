package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"
)

// maxStalls keeps a crash that only comes now and then from passing for a busy machine.
const maxStalls = 2

type result struct {
	target             target
	executions, stalls int
	cpu, wall          time.Duration
	err                error
}

var (
	progress   = regexp.MustCompile(`(?m)^fuzz: elapsed: .*\n`)
	executions = regexp.MustCompile(`(?m)^fuzz: elapsed: \S+ execs: (\d+)`)
	lostWorker = regexp.MustCompile(`fuzzing process hung or terminated unexpectedly.*\n\s*Failing input written to (\S+)`)
)

// fill fuzzes for span with run, which starts the test binary and adds to r's times. Go blames the
// input at hand when a worker stands still for 10 s, as one does on a busy machine. So that input
// is replayed, and if it passes, fuzzing goes on.
func (r *result) fill(span time.Duration, run func(args ...string) (string, error)) {
	for {
		output, exit := run("-test.run=^$", "-test.fuzz=^"+r.target.name+"$", "-test.parallel=1",
			"-test.fuzztime="+max(span-r.wall, span/10).String(),
			"-test.fuzzminimizetime=50x") // by default, each input that reaches new code is shrunk for a minute
		r.judge(output, exit)
		blamed := lostWorker.FindStringSubmatch(output)
		if blamed == nil || r.stalls == maxStalls {
			return
		}
		if _, err := run("-test.run=^"+r.target.name+"$/^"+filepath.Base(blamed[1])+"$", "-test.timeout=10s"); err != nil {
			return
		}
		r.stalls++
		if r.err = os.Remove(filepath.Join(r.target.dir, blamed[1])); r.err != nil {
			return
		}
	}
}

// judge reads a run's output. One that never got past its seeds exits with 0, but has shown nothing.
func (r *result) judge(output string, exit error) {
	if counts := executions.FindAllStringSubmatch(output, -1); counts != nil {
		count, _ := strconv.Atoi(counts[len(counts)-1][1])
		r.executions += count
	}
	switch {
	case errors.Is(exit, context.Canceled):
		r.err = errors.New("it was interrupted")
	case exit != nil:
		r.err = fmt.Errorf("%w\n%s", exit, progress.ReplaceAllString(output, ""))
	case r.executions == 0:
		r.err = errors.New("it tried no new input: it skipped, or needs more time")
	}
}

func (r *result) verdict() string {
	switch {
	case r.err != nil:
		return "FAIL: " + r.err.Error()
	case r.stalls > 0:
		return fmt.Sprintf("ok; workers lost to inputs that then passed: %d", r.stalls)
	}
	return "ok"
}
