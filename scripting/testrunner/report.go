package testrunner

import (
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

type outcome string

const (
	passed  outcome = "ok"
	failed  outcome = "FAIL"
	skipped outcome = "skip"
)

type result struct {
	name    string
	outcome outcome
	took    time.Duration
	// output is what the test itself logged.
	failure, output, serverLog string
}

type fileResults struct {
	name    string
	results []result
}

// report prints results as they come, and keeps them for the summary.
type report struct {
	out   io.Writer
	files []fileResults
}

func (r *report) begin(file string) {
	r.files = append(r.files, fileResults{name: filepath.ToSlash(file)})
	r.print("", filepath.ToSlash(file))
}

func (r *report) add(x result) {
	file := &r.files[len(r.files)-1]
	file.results = append(file.results, x)
	r.print("  ", fmt.Sprintf("%-4s %s", x.outcome, x.name))
	const indent = "       "
	r.print(indent, x.failure)
	if !strings.Contains(x.output, x.failure) || x.failure == "" {
		r.print(indent, x.output)
	}
	if x.serverLog != "" {
		r.print(indent, "the server's log:")
		r.print(indent+"  ", x.serverLog)
	}
}

// print keeps a test's text from controlling the terminal.
func (r *report) print(indent, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintln(r.out, indent+strings.Map(func(c rune) rune {
			if unicode.IsControl(c) && c != '\t' {
				return unicode.ReplacementChar
			}
			return c
		}, strings.TrimSuffix(line, "\n")))
	}
}

func (f fileResults) count(o outcome) (n int) {
	for _, x := range f.results {
		if x.outcome == o {
			n++
		}
	}
	return n
}

func (r *report) count(o outcome) (n int) {
	for _, file := range r.files {
		n += file.count(o)
	}
	return n
}

func (r *report) summary() string {
	text := fmt.Sprintf("%d passed, %d failed", r.count(passed), r.count(failed))
	if n := r.count(skipped); n > 0 {
		text += fmt.Sprintf(", %d skipped", n)
	}
	return text
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	File    string        `xml:"classname,attr"`
	Seconds string        `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Skipped *struct{}     `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (r *report) writeJUnit(path string) error {
	var all struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
	for _, file := range r.files {
		suite := junitSuite{Name: file.name, Tests: len(file.results), Failures: file.count(failed), Skipped: file.count(skipped)}
		for _, x := range file.results {
			c := junitCase{
				Name: x.name, File: file.name, Seconds: fmt.Sprintf("%.3f", x.took.Seconds()),
				Output: strings.TrimSpace(x.output + "\n" + x.serverLog),
			}
			switch x.outcome {
			case failed:
				message, _, _ := strings.Cut(x.failure, "\n")
				c.Failure = &junitFailure{message, x.failure}
			case skipped:
				c.Skipped = &struct{}{}
			}
			suite.Cases = append(suite.Cases, c)
		}
		all.Suites = append(all.Suites, suite)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err == nil {
		err = os.WriteFile(path, []byte(xml.Header+string(text)+"\n"), 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot write the JUnit report: %w", err)
	}
	return nil
}
