// Package password hashes and checks players' passwords off the loop, and
// computes the digests that older servers stored.
package password

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"

	"knight/internal/codepage"
	"knight/internal/config"
	"knight/internal/errcode"
	"knight/internal/machine"
	"knight/internal/timer"
	"knight/internal/work"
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
// worthFreeing hands it to the system once it has rested this long.
const (
	restBeforeFreeing = 3 * time.Second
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

// New returns a hasher for players who type in page.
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
func (h *Hasher) Hash(ctx context.Context, password string, done func(string)) error {
	if err := checkLength("password", len(password)); err != nil {
		return err
	}
	hash := argonHash{argonCost: h.cost, salt: make([]byte, saltSize)}
	for i := range hash.salt {
		hash.salt[i] = byte(h.env.Rand().Uint32())
	}
	return h.run(ctx, hash.memory(), func() func() {
		hash.key = hash.derive([]byte(password), keySize)
		return func() { done(hash.String()) }
	})
}

// Verify calls done with whether password is the one that stored was made of,
// unless it returns an error or ctx ends first.
func (h *Hasher) Verify(ctx context.Context, password, stored string, done func(bool)) error {
	if err := checkLength("password", len(password)); err != nil {
		return err
	}
	hash, err := parse(stored)
	if err != nil {
		return badFormat.Errorf("%v", err)
	}
	return h.run(ctx, hash.memory(), func() func() {
		right := hash.matches(password, h.page)
		return func() { done(right) }
	})
}

func (h *Hasher) run(ctx context.Context, memory int, job work.Job) error {
	err := h.lane.Go(func() func() {
		if ctx.Err() != nil {
			return func() {}
		}
		taken.Add(int64(memory))
		finish := job()
		returned.Add(int64(memory))
		return func() {
			if memory > worthFreeing {
				h.freeLater()
			}
			finish()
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
	h.freeing = h.timers.After(restBeforeFreeing, func() {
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
