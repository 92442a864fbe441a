package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"

	"knight/client"
	"knight/internal/samp/mod/wire"
)

const statePace = 100 * time.Millisecond

// streamPlan is what the flags ask of mod streams.
type streamPlan struct {
	watched []string
	own     []ownStream
}

type ownStream struct {
	typeName string
	states   [][]byte
}

func (p *streamPlan) declare(flags *flag.FlagSet) {
	flags.Func("watch", "print the mod streams of a `TYPE`; may be repeated", func(text string) error {
		p.watched = append(p.watched, text)
		return wire.CheckName(text)
	})
	flags.Func("stream", "start a mod stream and write states to it, as `TYPE[=HEX,...]`; may be repeated", p.addOwn)
}

func (p *streamPlan) addOwn(text string) error {
	name, states, _ := strings.Cut(text, "=")
	s := ownStream{typeName: name}
	for digits := range strings.SplitSeq(states, ",") {
		state, err := parseHex(digits)
		if err != nil {
			return errors.New("a state must be hex with two digits for each byte, as in drone=0102,0304")
		}
		s.states = append(s.states, state)
	}
	p.own = append(p.own, s)
	return wire.CheckName(name)
}

func (p *streamPlan) empty() bool { return len(p.watched)+len(p.own) == 0 }

func (v *visitor) playStreams(ctx context.Context, p *streamPlan) error {
	if len(p.watched) > 0 {
		if err := v.mod.WatchStreams(p.watched...); err != nil {
			return fmt.Errorf("-watch: %w", err)
		}
	}
	for i, s := range p.own {
		if err := v.playStream(ctx, uint16(wire.FirstStreamID+i), s); err != nil {
			return fmt.Errorf("-stream %s: %w", s.typeName, err)
		}
	}
	return nil
}

func (v *visitor) playStream(ctx context.Context, id uint16, s ownStream) error {
	if err := v.mod.StartStream(id, s.typeName, s.states[0]); err != nil {
		return err
	}
	name, err := v.awaitStream(ctx, id)
	for _, state := range s.states[1:] {
		if err == nil {
			err = v.listen(ctx, statePace)
		}
		if err == nil {
			err = v.mod.WriteStream(name, state)
		}
	}
	return err
}

// awaitStream returns the name of the stream that a start has made.
func (v *visitor) awaitStream(ctx context.Context, id uint16) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, joinLimit)
	defer cancel()
	answer, err := await(ctx, v, func(event client.Event) bool {
		_, refused := event.(client.StreamRefused)
		e, began := event.(client.StreamBegan)
		return refused || began && e.Stream.Mine && e.Stream.ID == id
	})
	switch e := answer.(type) {
	case client.StreamRefused:
		return "", fmt.Errorf("the server refused it: %q", e.Reason)
	case client.StreamBegan:
		printStream(e)
		return e.Stream.Name, nil
	}
	return "", fmt.Errorf("no answer came: %w", err)
}

func printStream(event client.Event) {
	switch e := event.(type) {
	case client.StreamBegan:
		s := e.Stream
		fmt.Printf("stream %s began: type %q, owner %d, %d bytes, hex %x\n", s.Name, s.Type, s.Owner, len(s.State), s.State)
	case client.StreamData:
		fmt.Printf("stream %s: %d bytes, hex %x\n", e.Stream.Name, len(e.Stream.State), e.Stream.State)
	case client.StreamChanged:
		fmt.Printf("stream %s changed: owner %d, paused %v, lagging %v\n", e.Stream.Name, e.Stream.Owner, e.Stream.Paused, e.Stream.Lagging)
	case client.StreamEnded:
		fmt.Printf("stream %s ended: %q\n", e.Stream.Name, e.Reason)
	}
}
