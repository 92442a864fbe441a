package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"golang.org/x/term"

	"knight/internal/samp/protocol"
	"knight/internal/text/codepage"
	"knight/internal/tool/swarm"
)

var (
	loadFlags = []string{"bots", "scenario", "duration", "warmup", "echorate", "pid", "json"}
	// sharedFlags serve one bot and many alike.
	sharedFlags = []string{"host", "port", "name", "password", "codepage", "clientmod"}
)

// loadPlan is what the flags ask of the load tool.
type loadPlan struct {
	wanted bool
	config swarm.Config
	rate   float64
	json   bool
}

func (l *loadPlan) declare(flags *flag.FlagSet) {
	c := &l.config
	*c = swarm.Config{Bots: 100, Scenario: swarm.Crowd, Duration: 10 * time.Second, Warmup: 5 * time.Second}
	integer(flags, &c.Bots, "bots", "load the server with `N` bots, and measure it")
	flags.Func("scenario", "the `NAME` of what they do: crowd, city, echo or churn (default crowd)", func(name string) (err error) {
		c.Scenario, err = swarm.Named(name)
		return err
	})
	flags.Func("duration", "how long to measure, as a `DURATION` (default 10s)", func(text string) (err error) {
		c.Duration, err = parseWait(text)
		return err
	})
	flags.Func("warmup", "the `DURATION` from the last join to the start of measuring (default 5s)", func(text string) (err error) {
		c.Warmup, err = parseWait(text)
		return err
	})
	flags.Float64Var(&l.rate, "echorate", 0, "each bot sends `N` echo RPCs a second (default 15 in echo, 2 in city, else none)")
	integer(flags, &c.PID, "pid", "the server's process `ID`, to report its CPU time and memory")
	flags.BoolVar(&l.json, "json", false, "print the report of -bots as JSON")
}

func (l *loadPlan) check(given map[string]bool) error {
	const mostRate = 3000 // what one connection carries
	c := &l.config
	l.wanted = given["bots"] || given["scenario"]
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch forLoad := slices.Contains(loadFlags, name); {
		case forLoad && !l.wanted:
			return fmt.Errorf("-%s needs -bots or -scenario", name)
		case l.wanted && !forLoad && !slices.Contains(sharedFlags, name):
			return fmt.Errorf("-%s is for a single bot, and does not go with -bots or -scenario", name)
		}
	}
	if given["echorate"] {
		c.Scenario.Echoes = l.rate
	}
	switch {
	case c.Bots < 1 || c.Bots > protocol.MaxPlayers:
		return fmt.Errorf("-bots must be from 1 to %d, not %d", protocol.MaxPlayers, c.Bots)
	case c.Duration == 0:
		return errors.New("-duration must be more than 0")
	case l.rate != 0 && !(l.rate >= 0.001 && l.rate <= mostRate):
		return fmt.Errorf("-echorate must be 0, or from 0.001 to %d, not %v", mostRate, l.rate)
	case given["pid"] && c.PID < 1:
		return fmt.Errorf("-pid must be a process id, not %d", c.PID)
	}
	return nil
}

func load(ctx context.Context, p *plan) error {
	c := p.load.config
	address, err := net.ResolveUDPAddr("udp4", p.address)
	if err != nil {
		return err
	}
	c.Page, err = codepage.Lookup(p.options.Codepage)
	if err != nil {
		return err
	}
	if address.IP == nil {
		return errors.New("-host is empty")
	}
	c.Server = netip.AddrPortFrom(address.AddrPort().Addr().Unmap(), uint16(address.Port))
	c.Name, c.Password, c.ClientMod = p.options.Name, p.options.Password, p.options.ClientMod
	progress, erase := showProgress(c)
	c.Progress = progress
	report, failure := swarm.Run(ctx, c)
	erase()
	if report == nil {
		return failure
	}
	if p.load.json {
		out := json.NewEncoder(os.Stdout)
		out.SetIndent("", "  ")
		err = out.Encode(report)
	} else {
		err = report.Table(os.Stdout)
	}
	for _, warning := range report.Warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
	return errors.Join(failure, err)
}

// showProgress keeps to one line on a terminal, and writes a line each time elsewhere.
func showProgress(c swarm.Config) (show func(swarm.Progress), erase func()) {
	format, erase := "%s\n", func() {}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		format, erase = "\r%-79s", func() { fmt.Fprintf(os.Stderr, "\r%79s\r", "") }
	}
	return func(p swarm.Progress) {
		line := fmt.Sprintf("%s: %d of %d bots in", p.Phase, p.Playing, c.Bots)
		if p.Phase == swarm.Measuring {
			line = fmt.Sprintf("%s %v of %v: %d bots in, %d joins, %d syncs, %d replies", p.Phase, p.Elapsed, c.Duration, p.Playing, p.Joins, p.Syncs, p.Replies)
		}
		fmt.Fprintf(os.Stderr, format, line)
	}, erase
}
