package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"

	"knight/internal/tool/swarm"
)

// profiler runs perf on a process for the measured part of a run.
type profiler struct {
	perf    *exec.Cmd
	output  bytes.Buffer
	stopped bool
	err     error
}

// follow starts perf with the warm-up, so that its own start is not measured.
func (p *profiler) follow(pid int, file string, warmup time.Duration) func(swarm.Progress) {
	return func(progress swarm.Progress) {
		switch {
		case progress.Phase == swarm.WarmingUp && p.perf == nil:
			p.perf = exec.Command("perf", "record", "-g", "-F", "999", "-D", fmt.Sprint(warmup.Milliseconds()), "-p", strconv.Itoa(pid), "-o", file)
			p.perf.Stderr = &p.output
			p.err = p.perf.Start()
		case progress.Phase == swarm.Finishing:
			p.stop()
		}
	}
}

func (p *profiler) stop() {
	if p.perf != nil && p.err == nil && !p.stopped {
		p.stopped = true
		_ = p.perf.Process.Signal(os.Interrupt)
	}
}

func (p *profiler) finish() error {
	p.stop()
	if !p.stopped {
		return p.err
	}
	// It ends by the signal that it was sent, so only an exit code is a failure.
	if err := p.perf.Wait(); p.perf.ProcessState.ExitCode() > 0 {
		return fmt.Errorf("perf: %w\n%s", err, p.output.Bytes())
	}
	return nil
}
