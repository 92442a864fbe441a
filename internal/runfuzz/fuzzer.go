package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// fuzzer starts test binaries itself, so that a target's CPU time holds no compiling.
type fuzzer struct {
	binaries string
	corpora  string // shared with go test -fuzz: each run goes on from the last
}

func newFuzzer() (fuzzer, error) {
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		return fuzzer{}, fmt.Errorf("go env: %w", err)
	}
	binaries, err := os.MkdirTemp("", "runfuzz")
	return fuzzer{binaries, filepath.Join(strings.TrimSpace(string(cache)), "fuzz")}, err
}

func (f fuzzer) build(ctx context.Context, t target) (string, error) {
	binary := filepath.Join(f.binaries, t.pkg, "test.exe")
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	// With -fuzz the code is instrumented.
	output, err := exec.CommandContext(ctx, "go", "test", "-c", "-vet=off", "-fuzz=.", "-ldflags=-w", "-o", binary, t.pkg).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("it does not build: %w\n%s", err, output)
	}
	return binary, nil
}

func (f fuzzer) fuzz(ctx context.Context, t target, binary string, span time.Duration) result {
	r := result{target: t}
	r.fill(span, func(args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, binary, append(args, "-test.fuzzcachedir="+filepath.Join(f.corpora, t.pkg))...)
		cmd.Dir = t.dir
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // it then ends its worker
		start := time.Now()
		output, err := cmd.CombinedOutput()
		r.wall += time.Since(start)
		if state := cmd.ProcessState; state != nil {
			r.cpu += state.UserTime() + state.SystemTime()
		}
		return string(output), err
	})
	return r
}
