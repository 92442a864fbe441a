package main

import (
	"math"

	"knight/internal/tool/swarm"
)

// metric reads one number from a report.
type metric struct {
	unit string
	read func(*swarm.Report) float64
}

func (m metric) of(t *trial) source {
	return source{[]*trial{t}, func(r []*swarm.Report) float64 { return m.read(r[0]) }}
}

// ifAny returns NaN if there are no samples, since 0 would look like a very good percentile.
func ifAny(samples int64, value float64) float64 {
	if samples == 0 {
		return math.NaN()
	}
	return value
}

var (
	cpu          = metric{"% of a core", func(r *swarm.Report) float64 { return r.Server.CPUPercent }}
	memory       = metric{"MiB", func(r *swarm.Report) float64 { return r.Server.ResidentMiB }}
	private      = metric{"MiB", func(r *swarm.Report) float64 { return r.Server.PrivateMiB }}
	commandP50   = metric{"ms", func(r *swarm.Report) float64 { return ifAny(r.Commands.Answered, r.Commands.RoundTrip.P50) }}
	commandP99   = metric{"ms", func(r *swarm.Report) float64 { return ifAny(r.Commands.Answered, r.Commands.RoundTrip.P99) }}
	echoP50      = metric{"µs", func(r *swarm.Report) float64 { return ifAny(r.Echoes.Answered, 1000*r.Echoes.RoundTrip.P50) }}
	ageP99       = metric{"ms", func(r *swarm.Report) float64 { return ifAny(r.Syncs.Received, r.Syncs.Age.P99) }}
	inView       = metric{"players", func(r *swarm.Report) float64 { return r.Syncs.InView.Mean }}
	playersLost  = metric{"players", func(r *swarm.Report) float64 { return float64(r.Joins.Failed + r.Joins.Disconnected) }}
	datagrams    = metric{"a second", func(r *swarm.Report) float64 { return float64(r.Traffic.DatagramsReceived) / r.Seconds }}
	bytesOut     = metric{"KiB a second", func(r *swarm.Report) float64 { return float64(r.Traffic.BytesReceived) / 1024 / r.Seconds }}
	drivers      = metric{"players", func(r *swarm.Report) float64 { return float64(r.Syncs.Drivers) }}
	listeners    = metric{"players", func(r *swarm.Report) float64 { return float64(r.Traffic.ChatReceived) / float64(r.Traffic.ChatSent) }}
	perPlayer    = metric{"µs a second", func(r *swarm.Report) float64 { return 1e4 * r.Server.CPUPercent / float64(r.Bots) }}
	perEcho      = metric{"µs", func(r *swarm.Report) float64 { return 1e6 * r.Server.CPUSeconds / float64(r.Echoes.Answered) }}
	echoesPerCPU = metric{"echoes", func(r *swarm.Report) float64 { return float64(r.Echoes.Answered) / r.Server.CPUSeconds }}

	delivered = metric{"%", func(r *swarm.Report) float64 {
		return 100 * float64(r.Syncs.Expected-r.Syncs.Lost) / float64(r.Syncs.Expected)
	}}
	// reachAll counts against all bots, so a server that streams in fewer players scores lower.
	reachAll = metric{"%", func(r *swarm.Report) float64 {
		return 100 * float64(r.Syncs.Expected-r.Syncs.Lost) / float64(r.Syncs.Sent*int64(r.Bots-1))
	}}
)
