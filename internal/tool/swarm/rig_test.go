package swarm

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"knight/bench/gamemodes"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
)

// simNetwork puts the bots on a server's simulated network, where each way takes 1 ms.
type simNetwork struct {
	*sim.Network
	receive receiver
	hosts   map[int]*sim.Host
	ports   uint16
	arrived []func()
	// frozen is how long the tool is paused once, and sluggish how long at each turn.
	frozen, sluggish time.Duration
}

type simSocket struct {
	*simNetwork
	bot  int
	host *sim.Host
}

func (s simSocket) Step(time.Time) time.Time { return time.Time{} }

func (s simSocket) Receive(at time.Time, _ netip.AddrPort, datagram []byte) {
	datagram = append([]byte(nil), datagram...)
	s.arrived = append(s.arrived, func() {
		if s.hosts[s.bot] == s.host {
			s.receive(s.bot, at, datagram)
		}
	})
}

func (n *simNetwork) open(bot int) error {
	n.ports++
	host := n.Host(netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), n.ports))
	host.Attach(simSocket{n, bot, host})
	n.hosts[bot] = host
	return nil
}

func (n *simNetwork) close(bot int) {
	n.hosts[bot].Detach()
	delete(n.hosts, bot)
}

func (n *simNetwork) send(bot int, datagram []byte) bool {
	n.hosts[bot].Send(harness.Addr, datagram)
	return true
}

func (n *simNetwork) wait(d time.Duration) {
	n.Run(max(d, time.Microsecond) + n.frozen + n.sluggish)
	arrived := n.arrived
	n.arrived, n.frozen = nil, 0
	for _, deliver := range arrived {
		deliver()
	}
}

func (n *simNetwork) now() time.Time { return n.Now() }
func (n *simNetwork) unwatch(int)    {}
func (n *simNetwork) poll(int)       {}
func (n *simNetwork) dropped() int64 { return 0 }
func (n *simNetwork) shutDown()      {}

// rig is a real server and a swarm, in virtual time.
type rig struct {
	*harness.Harness
	t   *testing.T
	net *simNetwork
	// midway runs one second into the two that are measured.
	midway func()
	config func(*Config)
}

const spawnOnly = `AddPlayerClass(0, 100, 200, 10, 0);`

func newRig(t *testing.T, script string, options ...harness.Option) *rig {
	t.Parallel()
	h := harness.New(t, script, options...)
	return &rig{Harness: h, t: t, net: &simNetwork{Network: h.Net, hosts: map[int]*sim.Host{}}}
}

func benchRig(t *testing.T) *rig { return newRig(t, gamemodes.JavaScript) }

func (r *rig) try(scenario Scenario, bots int) (*Report, error) {
	cfg := Config{Server: harness.Addr, Scenario: scenario, Bots: bots, Name: "Bot", Warmup: 2 * time.Second, Duration: 2 * time.Second}
	cfg.Progress = func(p Progress) {
		if p.Phase == Measuring && p.Elapsed == time.Second && r.midway != nil {
			r.midway()
		}
	}
	if r.config != nil {
		r.config(&cfg)
	}
	report, err := run(r.t.Context(), cfg, func(receive receiver) (network, error) {
		r.net.receive = receive
		return r.net, nil
	})
	if len(r.net.hosts) > 0 {
		r.t.Errorf("%d sockets were left open", len(r.net.hosts))
	}
	if report != nil { // CPU time is real, and means nothing beside virtual time
		kept := report.Warnings[:0]
		for _, warning := range report.Warnings {
			if !strings.Contains(warning, "of a core") {
				kept = append(kept, warning)
			}
		}
		report.Warnings = kept
	}
	return report, err
}

// run expects one warning for each of these texts, and no other.
func (r *rig) run(scenario Scenario, bots int, warnings ...string) *Report {
	r.t.Helper()
	report, err := r.try(scenario, bots)
	harness.Must(r.t, err)
	all := strings.Join(report.Warnings, "\n")
	for _, want := range warnings {
		if !strings.Contains(all, want) {
			r.t.Errorf("no warning has %q:\n%s", want, all)
		}
	}
	if len(report.Warnings) != len(warnings) {
		r.t.Errorf("want %d warnings, got:\n%s", len(warnings), all)
	}
	return report
}

func between[N int | int64 | float64](t *testing.T, what string, got, least, most N) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s is %v, want %v to %v", what, got, least, most)
	}
}
