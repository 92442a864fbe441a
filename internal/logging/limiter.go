package logging

import (
	"log/slog"
	"time"

	"golang.org/x/time/rate"
)

// A Limiter throttles a log line that players can cause at will. It is for one goroutine, and
// does not allocate.
type Limiter struct {
	bucket  *rate.Limiter
	latest  time.Time
	skipped int
}

// NewLimiter allows burst lines at once, and perSecond in the long run.
func NewLimiter(perSecond float64, burst int) *Limiter {
	return &Limiter{bucket: rate.NewLimiter(rate.Limit(perSecond), burst)}
}

// Allow reports whether to print the line and, if so, how many were left out
// since the last one.
func (l *Limiter) Allow(now time.Time) (ok bool, skipped int) {
	// The bucket would refill each time the clock stepped back and forth.
	if now.After(l.latest) {
		l.latest = now
	}
	if !l.bucket.AllowN(l.latest, 1) {
		l.skipped++
		return false, 0
	}
	skipped, l.skipped = l.skipped, 0
	return true, skipped
}

// Skipped returns the attribute that counts the lines left out, if there were any.
func Skipped(lines int) slog.Attr {
	if lines == 0 {
		return slog.Attr{}
	}
	return slog.Int("lines_skipped", lines)
}
