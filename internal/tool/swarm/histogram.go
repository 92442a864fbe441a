package swarm

import (
	"math"
	"math/bits"
	"time"
)

// fineBits gives each power of two 128 buckets, so a value is off by under 0.4 %.
const fineBits = 7

// histogram counts durations in fixed memory.
type histogram struct {
	buckets [(64 - fineBits) << fineBits]int64
	count   int64
	longest time.Duration
}

func (h *histogram) add(d time.Duration) {
	d = max(d, 0)
	shift := max(bits.Len64(uint64(d))-fineBits-1, 0)
	h.buckets[shift<<fineBits+int(d>>shift)]++
	h.count++
	h.longest = max(h.longest, d)
}

// quantile returns the duration that this share of the samples does not exceed.
func (h *histogram) quantile(share float64) time.Duration {
	rank := int64(math.Ceil(share * float64(h.count)))
	for i, n := range h.buckets[:] {
		rank -= n
		if rank <= 0 {
			shift := max(i>>fineBits-1, 0)
			middle := time.Duration(i-shift<<fineBits)<<shift + 1<<shift/2
			return min(middle, h.longest)
		}
	}
	return h.longest
}

// Percentiles are in milliseconds.
type Percentiles struct {
	P50  float64 `json:"p50"`
	P90  float64 `json:"p90"`
	P99  float64 `json:"p99"`
	P999 float64 `json:"p99_9"`
	Max  float64 `json:"max"`
}

func (h *histogram) percentiles() Percentiles {
	ms := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	return Percentiles{ms(h.quantile(0.5)), ms(h.quantile(0.9)), ms(h.quantile(0.99)), ms(h.quantile(0.999)), ms(h.longest)}
}
