// Package throttle limits how often something may happen per key, such as a
// source address, in bounded memory.
package throttle

import "time"

const (
	// generationSize is how many keys make a generation. Two are kept.
	generationSize = 28_000
	// A generation of up to smallSize keys is not worth replacing.
	smallSize = 64
	tidyEvery = time.Second
)

// Keyed is a token bucket for each key. A key is forgotten once its bucket is
// full again, and before that only after 28,000 others were used since it last was.
// It is not safe for concurrent use.
type Keyed[K comparable] struct {
	unlimited bool
	// A token is earned in cost, and a whole bucket in depth.
	cost, depth time.Duration

	epoch       time.Time
	now, tidied time.Duration // since the epoch
	young, old  generation[K]
}

// generation has the time at which each bucket will be full, and the latest of those.
type generation[K comparable] struct {
	full map[K]time.Duration
	last time.Duration
}

// NewKeyed gives each key burst tokens, refilled at perSecond. A rate of 0
// lifts the limit.
func NewKeyed[K comparable](perSecond float64, burst int) *Keyed[K] {
	if perSecond <= 0 {
		return &Keyed[K]{unlimited: true}
	}
	cost := time.Duration(float64(time.Second) / perSecond)
	return &Keyed[K]{cost: cost, depth: time.Duration(burst) * cost}
}

// Allow takes one of the key's tokens, if it has one.
func (k *Keyed[K]) Allow(now time.Time, key K) bool {
	if k.unlimited {
		return true
	}
	full, ok := k.afterTaking(now, key)
	if ok {
		k.keep(key, full)
	}
	return ok
}

// Peek reports what Allow would, without taking a token.
func (k *Keyed[K]) Peek(now time.Time, key K) bool {
	if k.unlimited {
		return true
	}
	_, ok := k.afterTaking(now, key)
	return ok
}

// Tidy frees the memory of keys whose buckets are full again. Allow and Peek do it too.
func (k *Keyed[K]) Tidy(now time.Time) {
	if k.epoch.IsZero() {
		k.epoch = now
	}
	// If the clock went back, the same time would earn tokens twice.
	k.now = max(k.now, now.Sub(k.epoch))
	if k.now-k.tidied < tidyEvery {
		return
	}
	k.tidied = k.now
	if k.old.last <= k.now && len(k.young.full) > smallSize {
		k.young, k.old = generation[K]{}, k.young
	}
	if k.old.last <= k.now {
		k.old = generation[K]{}
	}
}

// afterTaking tells when the bucket would be full if a token were taken, and whether one can be.
func (k *Keyed[K]) afterTaking(now time.Time, key K) (full time.Duration, ok bool) {
	k.Tidy(now)
	full, young := k.young.full[key]
	if !young {
		full = k.old.full[key]
		if full > k.now {
			k.keep(key, full)
		}
	}
	full = max(full, k.now) + k.cost
	return full, full-k.now <= k.depth
}

func (k *Keyed[K]) keep(key K, full time.Duration) {
	if len(k.young.full) >= generationSize {
		k.young, k.old = generation[K]{}, k.young
	}
	if k.young.full == nil {
		k.young.full = map[K]time.Duration{}
	}
	k.young.full[key], k.young.last = full, max(k.young.last, full)
}
