package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOnlyAnInputThatPassesAgainIsForgiven(t *testing.T) {
	const (
		ran     = "fuzz: elapsed: 3s, execs: 5 (1/sec)\nfuzz: elapsed: 6s, execs: 10 (1/sec)\n"
		written = "    Failing input written to input\nFAIL"
		lost    = ran + "    fuzzing process hung or terminated unexpectedly while minimizing: EOF\n" + written
	)
	for name, c := range map[string]struct {
		outputs    []string // of each run of the binary
		verdict    string
		executions int
	}{
		"clean":          {[]string{ran}, "ok", 10},
		"only seeds":     {[]string{"PASS"}, "FAIL: it tried no new input", 0},
		"failed check":   {[]string{ran + written}, "FAIL: exit", 10},
		"stall":          {[]string{lost, "PASS", ran}, "ok; workers lost to inputs that then passed: 1", 20},
		"hang":           {[]string{lost, "FAIL"}, "FAIL: exit", 10},
		"frequent crash": {[]string{lost, "PASS", lost, "PASS", lost}, "FAIL: exit", 30},
	} {
		r := result{target: target{dir: t.TempDir(), name: "FuzzA"}}
		input := filepath.Join(r.target.dir, "input")
		r.fill(time.Minute, func(...string) (output string, exit error) {
			if output, c.outputs = c.outputs[0], c.outputs[1:]; strings.HasSuffix(output, "FAIL") {
				exit = errors.Join(errors.New("exit"), os.WriteFile(input, nil, 0o600))
			}
			return output, exit
		})
		_, gone := os.Stat(input)
		if !strings.HasPrefix(r.verdict(), c.verdict) || r.executions != c.executions || len(c.outputs) > 0 || (gone == nil) != (c.verdict == "FAIL: exit") {
			t.Errorf("%s: %q after %d executions, with %d runs left; the input: %v", name, r.verdict(), r.executions, len(c.outputs), gone)
		}
	}
}
