package main

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"time"

	"knight/bench/internal/flood"
	"knight/internal/tool/swarm"
)

const honestBots = 50

// players are the honest bots. All see each other, sync, type commands and send echoes.
type players struct {
	stop  context.CancelFunc
	ended chan struct{}
	// These two are set once it has ended.
	report *swarm.Report
	err    error

	mu         sync.Mutex
	playing    int
	roundTrips []time.Duration
}

// startPlayers returns once they are all in the game.
func startPlayers(ctx context.Context, server netip.AddrPort) (*players, error) {
	p, ready := &players{ended: make(chan struct{})}, make(chan struct{})
	ctx, p.stop = context.WithCancel(ctx)
	scenario := swarm.Crowd
	scenario.Echoes = 2
	go func() {
		defer close(p.ended)
		p.report, p.err = swarm.Run(ctx, swarm.Config{
			Server: server, Scenario: scenario, Bots: honestBots, Name: "Honest", Password: flood.Password, Warmup: 2 * time.Second, Duration: time.Hour,
			Progress: func(progress swarm.Progress) {
				p.mu.Lock()
				defer p.mu.Unlock()
				p.playing = progress.Playing
				if progress.Phase == swarm.Measuring && progress.Elapsed == 0 {
					close(ready)
				}
			},
			Answered: func(took time.Duration) {
				p.mu.Lock()
				defer p.mu.Unlock()
				p.roundTrips = append(p.roundTrips, took)
			},
		})
	}()
	select {
	case <-ready:
		return p, nil
	case <-p.ended:
		return nil, p.err
	}
}

// lap returns the bots' figures since the last lap.
func (p *players) lap() (playing, answers int, p99 time.Duration) {
	p.mu.Lock()
	playing, times := p.playing, p.roundTrips
	p.roundTrips = nil
	p.mu.Unlock()
	slices.Sort(times)
	if len(times) > 0 {
		p99 = times[len(times)*99/100]
	}
	return playing, len(times), p99
}

// finish fails if any was dropped, or never got an answer.
func (p *players) finish() error {
	p.stop()
	<-p.ended
	if r := p.report; r != nil && (r.Joins.Failed+r.Joins.Disconnected > 0 || r.Commands.Lost+r.Echoes.Lost > 0) {
		return errors.Join(p.err, fmt.Errorf("the honest bots were not all served: %q", r.Warnings))
	}
	return p.err
}
