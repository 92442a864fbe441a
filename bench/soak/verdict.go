package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"knight/bench/internal/monitor"
	"knight/internal/tool/swarm"
)

const mib = 1 << 20

// sample is the server at one moment.
type sample struct {
	heap, resident, goroutines, files float64
	players, reloads, failed, panics  float64
}

func takeSample(server *monitor.Server) (sample, error) {
	m, scraped := server.Metrics()
	files, counted := server.OpenFiles()
	heap, collected := server.LiveHeap()
	return sample{
		heap / mib, m["process_resident_memory_bytes"] / mib, m["go_goroutines"], float64(files),
		m["knight_players"], m[`knight_reloads_total{outcome="ok"}`], m[`knight_reloads_total{outcome="failed"}`], m["knight_internal_errors_total"],
	}, errors.Join(scraped, counted, collected)
}

const sampleHeader = "    time  players  reloads  live heap MiB  resident MiB  goroutines  open files"

func (s sample) row(at time.Duration) string {
	return fmt.Sprintf("%8v %8.0f %8.0f %14.1f %13.1f %11.0f %11.0f", at.Round(time.Second), s.players, s.reloads, s.heap, s.resident, s.goroutines, s.files)
}

// gauges are flat if the median of the last quarter of the run is at most
// slack above that of the first.
var gauges = []struct {
	name  string
	of    func(sample) float64
	slack float64
}{
	{"live heap, MiB", func(s sample) float64 { return s.heap }, 1},
	{"resident, MiB", func(s sample) float64 { return s.resident }, 8},
	{"goroutines", func(s sample) float64 { return s.goroutines }, 2},
	{"open files", func(s sample) float64 { return s.files }, 2},
}

func median(taken []sample, of func(sample) float64) float64 {
	var values []float64
	for _, s := range taken {
		values = append(values, of(s))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// judge prints the outcome, and returns what was broken.
func judge(out io.Writer, o options, taken []sample, report *swarm.Report) error {
	var broken []error
	expect := func(kept bool, format string, args ...any) {
		if !kept {
			broken = append(broken, fmt.Errorf(format, args...))
		}
	}
	quarter := len(taken) / 4
	fmt.Fprintf(out, "\n%-16s %14s %14s %14s\n", "median", "first quarter", "last quarter", "may grow by")
	for _, g := range gauges {
		early, late := median(taken[:quarter], g.of), median(taken[len(taken)-quarter:], g.of)
		fmt.Fprintf(out, "%-16s %14.1f %14.1f %14.1f\n", g.name, early, late, g.slack)
		expect(late-early <= g.slack, "%s grew from %.1f to %.1f", g.name, early, late)
	}
	last, joins := taken[len(taken)-1], report.Joins
	fmt.Fprintf(out, "\n%d joins, %d failed, %d bots dropped; %.0f reloads, and %.0f that failed; %.0f panics\n",
		joins.Succeeded, joins.Failed, joins.Disconnected, last.reloads, last.failed, last.panics)
	expect(last.panics == 0, "the server survived %.0f panics", last.panics)
	expect(joins.Failed+joins.Disconnected == 0, "bots were turned away or dropped: %q", report.Warnings)
	// The gauges of an idle server are flat too, so check that it had work.
	expect(float64(joins.Succeeded) >= float64(o.bots)*float64(o.duration/visit)/2, "only %d joins took place", joins.Succeeded)
	expect(last.reloads >= float64(o.duration/saveEvery)/2, "only %.0f reloads took place", last.reloads)
	expect(report.Echoes.Answered > 0 && report.Syncs.Received > 0, "the bots were not served: %q", report.Warnings)
	return errors.Join(broken...)
}
