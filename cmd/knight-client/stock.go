package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"

	"knight/client"
	"knight/internal/capture/analyser"
	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
)

// spawnLimit is how long the bot waits to spawn before it sends stock messages anyway.
const spawnLimit = 3 * time.Second

// stockPlan is what the flags ask of stock messages.
type stockPlan struct {
	// steps are in the order of their flags.
	steps   []stockStep
	ignored []string
}

// stockStep is one -send or -lie.
type stockStep struct {
	flag, name string
	fields     client.Fields
}

func (p *stockPlan) declare(flags *flag.FlagSet, options *client.Options) {
	flags.Func("send", "send a stock RPC or sync, as `NAME[=JSON]`; may be repeated", func(text string) error { return p.add("send", text) })
	flags.Func("lie", "put fields into each such message of the bot, as `NAME=JSON`; may be repeated", func(text string) error { return p.add("lie", text) })
	flags.Func("ignore", "disobey the server's stock messages with these `NAMES`, separated by commas", func(text string) error {
		p.ignored = append(p.ignored, splitNames(text)...)
		return nil
	})
	flags.Func("show", "print the server's stock messages with these `NAMES`, or * for all", func(text string) error {
		options.Stock = append(options.Stock, splitNames(text)...)
		return nil
	})
}

func splitNames(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

func (p *stockPlan) add(flag, text string) error {
	name, object, hasFields := strings.Cut(text, "=")
	step := stockStep{flag: flag, name: strings.TrimSpace(name)}
	if !hasFields && flag == "lie" {
		return errors.New(`the fields are missing, as in OnFootSync={"health":200}`)
	}
	if hasFields {
		if err := json.Unmarshal([]byte(object), &step.fields); err != nil {
			return fmt.Errorf(`the fields must be a JSON object such as {"weapon":38}, with NaN as "NaN": %w`, err)
		}
	}
	p.steps = append(p.steps, step)
	return nil
}

// check finds wrong names and fields before the bot joins.
func (p *stockPlan) check(options client.Options) error {
	for _, step := range p.steps {
		if err := options.CheckStock(step.name, step.fields); err != nil {
			return fmt.Errorf("-%s: %w", step.flag, err)
		}
	}
	for _, name := range p.ignored {
		if _, err := fields.FindAny(protocol.Server, name); err != nil {
			return fmt.Errorf("-ignore: %w", err)
		}
	}
	return nil
}

func (v *visitor) ignoreStock(p *stockPlan) error {
	for _, name := range p.ignored {
		if err := v.bot.Ignore(name, true); err != nil {
			return err
		}
	}
	return nil
}

// sendStock first waits for the spawn, since a server takes most messages only from a spawned player.
func (v *visitor) sendStock(ctx context.Context, p *stockPlan) error {
	if len(p.steps) == 0 {
		return nil
	}
	for deadline := time.Now().Add(spawnLimit); !v.bot.View().Self.Spawned && time.Now().Before(deadline); {
		if err := v.listen(ctx, pace); err != nil {
			return err
		}
	}
	for _, step := range p.steps {
		send := v.bot.SendStock
		if step.flag == "lie" {
			send = v.bot.Lie
		}
		if err := send(step.name, step.fields); err != nil {
			return err
		}
		// A server keeps only the newest of the syncs that arrive together.
		for {
			if err := v.listen(ctx, pace); err != nil {
				return err
			}
			if v.bot.Unacknowledged() == 0 {
				break
			}
		}
	}
	return nil
}

// printStock prints a message's fields as knightd inspect -json does.
func printStock(e client.Stock) {
	spec, err := fields.Named(e.Name)
	if err != nil {
		return
	}
	m := spec.New()
	_ = fields.Set(m, e.Fields()) // they come from such a message
	fmt.Printf("received %s: %s\n", e.Name, analyser.EntryOf(m).Fields.AppendJSON(nil))
}
