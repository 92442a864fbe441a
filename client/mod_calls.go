package client

import (
	"bytes"
	"context"
	"time"

	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// ModError is why a call or a blob failed.
type ModError struct {
	// Code is a name for programs, such as "timeout". Text is for people.
	Code, Text string
}

func (e *ModError) Error() string { return e.Code + ": " + e.Text }

// CallReceived is a call from the gamemode, for [Mod.Answer] or [Mod.Fail].
type CallReceived struct {
	Mod     *Mod
	ID      uint32
	Name    string
	Payload []byte
}

// CallEnded is the end of a call of [Mod.StartCall].
type CallEnded struct {
	Mod    *Mod
	ID     uint32
	Result []byte
	// Failure is nil if there is a result.
	Failure *ModError
}

func (CallReceived) event() {}
func (CallEnded) event()    {}

func (m *Mod) link() exchange.Link {
	// The server ends a stalled blob much sooner. This is for one that it never heard of.
	const stall = 2 * time.Minute
	return exchange.Link{Send: m.send, Timers: m.bot.timers, Backlog: m.bot.dialer.Conn().BulkBacklog, Stall: stall, IDs: &m.bot.ids}
}

// StartCall calls the gamemode without waiting. A [CallEnded] with the id follows.
func (m *Mod) StartCall(name string, payload []byte, timeout time.Duration) (id uint32, err error) {
	if err := wire.CheckName(name); err != nil {
		return 0, err
	}
	if err := wire.CheckCallPayload(payload); err != nil {
		return 0, err
	}
	err = m.trySend(func() error {
		id = m.caller.Call(name, payload, timeout, func(id uint32, result []byte, failure *wire.Error) {
			m.bot.emit(CallEnded{Mod: m, ID: id, Result: bytes.Clone(result), Failure: modError(failure)})
		})
		return nil
	})
	return id, err
}

// Call calls the gamemode and waits for the result, a minute at most. A failure
// is a [*ModError]. Nothing else may read the bot's events meanwhile, so if the
// handler calls the mod back, use [Mod.StartCall].
func (m *Mod) Call(ctx context.Context, name string, payload []byte) ([]byte, error) {
	id, err := m.StartCall(name, payload, time.Minute)
	if err != nil {
		return nil, err
	}
	e, err := m.bot.next(ctx, func(e Event) bool {
		end, ok := e.(CallEnded)
		return ok && end.Mod == m && end.ID == id
	})
	end, _ := e.(CallEnded)
	if end.Failure != nil {
		return nil, end.Failure
	}
	return end.Result, err
}

// Answer sends the result of a [CallReceived].
func (m *Mod) Answer(id uint32, result []byte) error {
	if err := wire.CheckCallPayload(result); err != nil {
		return err
	}
	return m.try(func() error {
		m.send(&wire.Result{ID: id, Payload: result}, protocol.Ordered)
		return nil
	})
}

// Fail answers a [CallReceived] with a failure.
func (m *Mod) Fail(id uint32, why ModError) error {
	return m.try(func() error {
		m.send(&wire.Failure{ID: id, Why: wire.Error(why)}, protocol.Ordered)
		return nil
	})
}

func modError(failure *wire.Error) *ModError {
	if failure == nil {
		return nil
	}
	return new(ModError(*failure))
}

func init() {
	onModFrame(func(m *Mod, f *wire.Call) {
		m.bot.emit(CallReceived{Mod: m, ID: f.ID, Name: f.Name, Payload: bytes.Clone(f.Payload)})
	})
	onModFrame(func(m *Mod, f *wire.Result) { m.caller.Settle(f.ID, f.Payload, nil) })
	onModFrame(func(m *Mod, f *wire.Failure) { m.caller.Settle(f.ID, nil, &f.Why) })
}
