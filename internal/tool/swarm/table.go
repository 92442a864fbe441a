package swarm

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Table writes the report for people, without its warnings.
func (r *Report) Table(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %d bots, %.1f s\n\n", r.Scenario, r.Bots, r.Seconds)
	w := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	row := func(name, format string, args ...any) { fmt.Fprintf(w, name+"\t"+format+"\n", args...) }
	rate := func(n int64) float64 { return float64(n) / max(r.Seconds, 1e-9) }
	requests := func(name string, q *Requests) {
		if q != nil {
			row(name, "%d sent (%.0f/s), %d answered, %d lost", q.Sent, rate(q.Sent), q.Answered, q.Lost)
		}
	}

	row("joins", "%d succeeded, %d failed, %d disconnected", r.Joins.Succeeded, r.Joins.Failed, r.Joins.Disconnected)
	requests("commands", r.Commands)
	requests("echoes", r.Echoes)
	if y := r.Syncs; y != nil {
		row("syncs", "%d sent (%.0f/s), %d received (%.0f/s), %d lost (%.2f %%)",
			y.Sent, rate(y.Sent), y.Received, rate(y.Received), y.Lost, 100*float64(y.Lost)/float64(max(y.Expected, 1)))
		row("in view", "%.1f, from %d to %d; %d bots drive", y.InView.Mean, y.InView.Min, y.InView.Max, y.Drivers)
	}
	t := r.Traffic
	if t.ChatSent > 0 {
		row("chat lines", "%d sent, %d received", t.ChatSent, t.ChatReceived)
	}
	row("datagrams", "%.0f/s sent (%.0f KiB/s), %.0f/s received (%.0f KiB/s)",
		rate(t.DatagramsSent), rate(t.BytesSent)/1024, rate(t.DatagramsReceived), rate(t.BytesReceived)/1024)
	if r.Server != nil {
		row("server", "%.1f %% of a core, %.1f MiB", r.Server.CPUPercent, r.Server.ResidentMiB)
	}
	row("this tool", "%.1f %% of a core, %.1f MiB", r.Tool.CPUPercent, r.Tool.ResidentMiB)
	_ = w.Flush() // into memory

	fmt.Fprintf(&text, "\n%-20s%10s%10s%10s%10s%10s\n", "milliseconds", "p50", "p90", "p99", "p99.9", "max")
	times := func(name string, count int64, p Percentiles) {
		if count > 0 {
			fmt.Fprintf(&text, "%-20s%10.3f%10.3f%10.3f%10.3f%10.3f\n", name, p.P50, p.P90, p.P99, p.P999, p.Max)
		}
	}
	times("join", r.Joins.Succeeded, r.Joins.Time)
	if q := r.Commands; q != nil {
		times("command round trip", q.Answered, q.RoundTrip)
	}
	if q := r.Echoes; q != nil {
		times("echo round trip", q.Answered, q.RoundTrip)
	}
	if y := r.Syncs; y != nil {
		times("sync age", y.Received, y.Age)
	}
	times("this tool's delay", 1, r.Tool.Late)
	_, err := io.WriteString(out, text.String())
	return err
}
