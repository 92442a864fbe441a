// Package intercept lets scripts see, change and refuse SA-MP's own messages, in both directions.
package intercept

import (
	"fmt"
	"slices"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/internal/world/relay"
	"knight/internal/world/stocksend"
)

// maxPerMessage is far above what scripts need. One that reaches it registers inside a handler.
const maxPerMessage = 1000

// Verdict is what an interceptor did with a message.
type Verdict string

// The verdicts.
const (
	Passed  Verdict = "passed"
	Changed Verdict = "changed"
	Refused Verdict = "refused"
	// The last three say why it did not run.
	Disabled  Verdict = "disabled"
	NoMatch   Verdict = "where"
	Unchanged Verdict = "unchanged"
)

// Options describe an interceptor.
type Options struct {
	// The highest Priority runs first. Among equals, the lowest Rank does, which is that of the script.
	Priority, Rank int
	Filter         Filter
	// Source is the script's line that added it.
	Source string
	// Run may change the message, and must not keep it.
	Run func(*player.Player, protocol.Message) Verdict
	// Warn tells the script's author why a verdict did not have its effect.
	Warn func(text string)
}

// Interceptor is one script function on one kind of message.
type Interceptor struct {
	Options
	all      *Interceptors // nil once removed
	chain    *chain
	disabled bool
	// ran is set if it has seen the chain's latest message.
	ran     bool
	history history
}

// chain has the interceptors of one kind of message.
type chain struct {
	spec *protocol.Spec
	// list is replaced, never edited, so that an interceptor may add or remove others.
	list []*Interceptor
	// remembering are those in list that have a filter of changes.
	remembering []*Interceptor
	// summary watches all numbers that they watch, so that one look can show that none
	// has changed. It is nil unless that saves work.
	summary *Interceptor
	// timed is set if a filter needs the time, and needsAll if conditions cannot rule a message out.
	timed, needsAll bool
	// testsRounded is set if a relayed sync must be decoded again for the conditions.
	testsRounded bool
	// scratch is what outgoing messages are decoded into for the filters.
	scratch protocol.Message
}

// Interceptors has the interceptors of all scripts.
type Interceptors struct {
	players *player.Roster
	relay   *relay.Relay
	stock   *stocksend.Sender
	codec   protocol.Codec
	began   time.Time
	// chains and counts are by sender. A chain without interceptors is nil.
	chains [2]protocol.ByKind[*chain]
	counts [2]int
	// changer is the last interceptor that changed the incoming message that is checked again.
	changer *Interceptor
	outbox
	tracing
}

// New returns a world's interceptors: none yet. timers must run while the game is paused.
func New(players *player.Roster, r *relay.Relay, stock *stocksend.Sender, timers *timer.Queue) *Interceptors {
	all := &Interceptors{players: players, relay: r, stock: stock, began: timers.Now()}
	all.outbox = newOutbox(timers, all.Flush)
	players.Hooks.CheckedAgain, players.Hooks.Flush = all.checkedAgain, all.Flush
	return all
}

// Add adds an interceptor, after those that are its equals in the order.
func (all *Interceptors) Add(spec *protocol.Spec, o Options) (*Interceptor, error) {
	if err := canIntercept(spec); err != nil {
		return nil, err
	}
	slot := all.chains[spec.From].At(spec.Kind)
	if *slot == nil {
		*slot = &chain{spec: spec, scratch: spec.New()}
	}
	c := *slot
	if len(c.list) >= maxPerMessage {
		return nil, fmt.Errorf("%s has %d interceptors already; add each one once, outside other handlers", spec.Name, maxPerMessage)
	}
	added := &Interceptor{Options: o, all: all, chain: c}
	at := slices.IndexFunc(c.list, func(other *Interceptor) bool {
		return other.Priority < o.Priority || (other.Priority == o.Priority && other.Rank > o.Rank)
	})
	if at < 0 {
		at = len(c.list)
	}
	all.setList(c, slices.Insert(slices.Clone(c.list), at, added))
	return added, nil
}

func canIntercept(spec *protocol.Spec) error {
	switch spec.New().(type) {
	case *protocol.ClientJoin, *protocol.NPCJoin, *protocol.ConnectionRejected:
		return fmt.Errorf("%s passes before there is a player; use OnPlayerJoining", spec.Name)
	case *protocol.GameModeRestart:
		return fmt.Errorf("%s is sent when the player has left the game; use OnPlayerDisconnect", spec.Name)
	}
	return nil
}

func (all *Interceptors) setList(c *chain, list []*Interceptor) {
	all.counts[c.spec.From] += len(list) - len(c.list)
	c.list = list
	c.remembering = slices.DeleteFunc(slices.Clone(list), func(i *Interceptor) bool { return !i.Filter.remembers() })
	all.summarise(c)
	c.timed = slices.ContainsFunc(list, func(i *Interceptor) bool { return i.Filter.Every > 0 })
	c.testsRounded = slices.ContainsFunc(list, (*Interceptor).testsRounded)
	// A filter of changes has to see the messages that do not match, too.
	c.needsAll = len(c.remembering) > 0 || slices.ContainsFunc(list, func(i *Interceptor) bool { return len(i.Filter.Where) == 0 })
	if len(list) == 0 {
		*all.chains[c.spec.From].At(c.spec.Kind) = nil
	}
	all.setHooks()
	if c.spec.From == protocol.Server {
		all.filtersChanged(c.spec)
	}
}

// setHooks installs the hooks that are needed, and no others.
func (all *Interceptors) setHooks() {
	hooks := &all.players.Hooks
	hooks.Arrived, hooks.Checked, hooks.Outgoing, all.relay.OnPrepared = nil, nil, nil, nil
	if all.tracer != nil {
		hooks.Arrived = all.arrived
	}
	if all.counts[protocol.Client] > 0 {
		hooks.Checked = all.checked
	}
	if all.counts[protocol.Server] > 0 {
		all.relay.OnPrepared = all.prepared
	}
	if all.counts[protocol.Server] > 0 || len(all.queue) > 0 || all.tracer != nil {
		hooks.Outgoing = all.outgoing
	}
}

// Remove ends the interceptor, and reports whether it was still there.
func (i *Interceptor) Remove() bool {
	all := i.all
	if all == nil {
		return false
	}
	i.all = nil
	all.setList(i.chain, slices.DeleteFunc(slices.Clone(i.chain.list), func(other *Interceptor) bool { return other == i }))
	return true
}

// Enabled reports whether the interceptor would see the next message.
func (i *Interceptor) Enabled() bool { return i.all != nil && !i.disabled }

// SetEnabled switches the interceptor on or off. It keeps its place.
func (i *Interceptor) SetEnabled(on bool) {
	if on && i.disabled && i.all != nil {
		i.all.summarise(i.chain) // it has missed messages that the summary has seen
	}
	i.disabled = !on
}
