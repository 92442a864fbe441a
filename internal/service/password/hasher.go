// Package password hashes and checks players' passwords off the loop, and
// computes the digests that older servers stored.
package password

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"

	"knight/internal/config"
	"knight/internal/machine"
	"knight/internal/machine/timer"
	"knight/internal/machine/work"
	"knight/internal/text/codepage"
	"knight/internal/text/errcode"
)

// MaxLength is the most bytes of a password or a salt.
const MaxLength = 1024

// The codes of errors. Scripts see them.
const (
	badFormat errcode.Code = "format"
	tooLarge  errcode.Code = "too_large"
	queueFull errcode.Code = "queue_full"
)

// Go keeps freed memory for minutes, so a hasher that has taken more than
// worthFreeing hands it to the system after it has been idle for idleBeforeFreeing.
const (
	idleBeforeFreeing = 3 * time.Second
	worthFreeing      = 1 << 20
)

// Hasher belongs to the machine's goroutine.
type Hasher struct {
	env     machine.Env
	timers  *timer.Queue
	cost    argonCost
	page    *codepage.Page
	lane    *work.Lane
	freeing *timer.Timer
}

// New returns a hasher for players who type in the given code page.
func New(env machine.Env, timers *timer.Queue, cfg config.Passwords, page *codepage.Page) *Hasher {
	if cfg.Parallel == 0 {
		cfg.Parallel = min(max(runtime.GOMAXPROCS(0)/2, 1), 4)
	}
	return &Hasher{
		env: env, timers: timers, page: page,
		cost: argonCost{kib: uint32(cfg.Memory >> 10), passes: uint32(cfg.Passes), lanes: 1},
		lane: work.NewLane(env, "passwords", cfg.Parallel, cfg.Queue),
	}
}

// Hash calls done with a new argon2id hash, unless it returns an error or ctx ends first.
func (h *Hasher) Hash(ctx context.Context, password string, done func(string, error)) error {
	if err := checkLength("password", len(password)); err != nil {
		return err
	}
	hash := argonHash{argonCost: h.cost, salt: make([]byte, saltSize)}
	for i := range hash.salt {
		hash.salt[i] = byte(h.env.Rand().Uint32())
	}
	return run(ctx, h, hash.memory(), done, func() (string, error) {
		hash.key = hash.derive([]byte(password), keySize)
		return hash.String(), nil
	})
}

// Verify calls done with whether password matches the stored hash,
// unless it returns an error or ctx ends first.
func (h *Hasher) Verify(ctx context.Context, password, stored string, done func(bool, error)) error {
	if err := checkLength("password", len(password)); err != nil {
		return err
	}
	hash, err := parse(stored)
	if err != nil {
		return badFormat.Errorf("%v", err)
	}
	return run(ctx, h, hash.memory(), done, func() (bool, error) { return hash.matches(password, h.page), nil })
}

func run[T any](ctx context.Context, h *Hasher, memory int, done func(T, error), job func() (T, error)) error {
	err := h.lane.Go(func() func() {
		if ctx.Err() != nil {
			return func() {}
		}
		taken.Add(int64(memory))
		result, err := work.TryValue(h.env, job)
		returned.Add(int64(memory))
		return func() {
			if memory > worthFreeing {
				h.freeLater()
			}
			done(result, err)
		}
	})
	if err != nil {
		return queueFull.Errorf("%v (passwords.queue)", err)
	}
	return nil
}

func (h *Hasher) freeLater() {
	if h.freeing != nil {
		h.freeing.Stop()
	}
	h.freeing = h.timers.After(idleBeforeFreeing, func() {
		h.env.Go(func() func() {
			debug.FreeOSMemory()
			return func() {}
		})
	})
}

func checkLength(what string, n int) error {
	if n > MaxLength {
		return tooLarge.Errorf("the %s has %d bytes, and the most is %d", what, n, MaxLength)
	}
	return nil
}
