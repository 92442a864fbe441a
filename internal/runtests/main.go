// Command runtests is go test, followed by a list of what was skipped and why,
// which go test shows only among the lines of -v. Without arguments it tests ./...
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

func main() {
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"./..."}
	}
	if err := run(args); err != nil {
		fmt.Fprintln(os.Stderr, "go test:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	cmd := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	cmd.Stderr = os.Stderr
	events, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	err = report(events, os.Stdout)
	// What report could not read must not block the tests.
	_, _ = io.Copy(os.Stdout, events)
	return errors.Join(err, cmd.Wait())
}

// event is a line of go test -json.
type event struct{ Action, Package, Test, Output string }

// logLine matches what t.Skip prints.
var logLine = regexp.MustCompile(`(?m)^ +\S+\.go:\d+: (.*)$`)

func report(events io.Reader, out io.Writer) error {
	running := map[[2]string]string{} // the output so far, by package and test
	skipped := map[string][]string{}  // the tests, by reason
	for lines := json.NewDecoder(events); lines.More(); {
		var e event
		if err := lines.Decode(&e); err != nil {
			return err
		}
		test := [2]string{e.Package, e.Test}
		switch {
		case e.Test == "":
			if e.Output != "PASS\n" && !strings.HasSuffix(e.Output, "[no test files]\n") {
				fmt.Fprint(out, e.Output)
			}
		case e.Action == "output" && !strings.HasPrefix(e.Output, "=== "):
			running[test] += e.Output
		case e.Action == "skip":
			reason := "no reason given"
			if logged := logLine.FindAllStringSubmatch(running[test], -1); logged != nil {
				reason = logged[len(logged)-1][1]
			}
			skipped[reason] = append(skipped[reason], e.Test)
			delete(running, test)
		case e.Action == "fail":
			fmt.Fprint(out, running[test])
			delete(running, test)
		case e.Action == "pass":
			delete(running, test)
		}
	}
	// A crash or a timeout leaves its tests without an end.
	fmt.Fprint(out, strings.Join(slices.Sorted(maps.Values(running)), ""))
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		fmt.Fprintf(out, "SKIPPED: %s\n\t%s\n", reason, strings.Join(slices.Sorted(slices.Values(skipped[reason])), "\n\t"))
	}
	return nil
}
