// Package throttle limits how often something may happen per key, such as a
// source address, in bounded memory.
package throttle

import (
	"time"

	"golang.org/x/time/rate"
)

// generationSize is how many keys make a generation. Two are kept.
const generationSize = 8192

// Keyed is a token bucket for each key. A key is forgotten, and so starts
// afresh, only after thousands of others were used since it last was.
// It is not safe for concurrent use.
type Keyed[K comparable] struct {
	limit      rate.Limit
	burst      int
	latest     time.Time
	young, old map[K]*rate.Limiter
}

// NewKeyed gives each key burst tokens, refilled at perSecond. A rate of 0
// lifts the limit.
func NewKeyed[K comparable](perSecond float64, burst int) *Keyed[K] {
	return &Keyed[K]{limit: rate.Limit(perSecond), burst: burst, young: map[K]*rate.Limiter{}}
}

// Allow takes one of the key's tokens, if it has one.
func (k *Keyed[K]) Allow(now time.Time, key K) bool {
	if k.limit <= 0 {
		return true
	}
	bucket := k.find(key)
	if bucket == nil {
		bucket = rate.NewLimiter(k.limit, k.burst)
		k.keep(key, bucket)
	}
	return bucket.AllowN(k.clock(now), 1)
}

// Peek reports what Allow would, without taking a token.
func (k *Keyed[K]) Peek(now time.Time, key K) bool {
	if bucket := k.find(key); bucket != nil {
		return bucket.TokensAt(k.clock(now)) >= 1
	}
	return k.limit <= 0 || k.burst > 0
}

// clock never steps back, which would make a limiter earn the same time twice.
func (k *Keyed[K]) clock(now time.Time) time.Time {
	if now.After(k.latest) {
		k.latest = now
	}
	return k.latest
}

func (k *Keyed[K]) find(key K) *rate.Limiter {
	bucket := k.young[key]
	if bucket == nil {
		if bucket = k.old[key]; bucket != nil {
			k.keep(key, bucket)
		}
	}
	return bucket
}

func (k *Keyed[K]) keep(key K, bucket *rate.Limiter) {
	if len(k.young) >= generationSize {
		k.young, k.old = map[K]*rate.Limiter{}, k.young
	}
	k.young[key] = bucket
}
