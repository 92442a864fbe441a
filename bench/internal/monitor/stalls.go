package monitor

import (
	"fmt"
	"sync/atomic"
	"time"
)

// Stalls measures how long this process has been kept from running, which shows whether the
// machine was busy or the server slow.
type Stalls struct{ longest atomic.Int64 }

// WatchStalls watches until the process ends.
func WatchStalls() *Stalls {
	const interval = 20 * time.Millisecond
	s := &Stalls{}
	go func() {
		for {
			began := time.Now()
			time.Sleep(interval)
			s.longest.Store(max(s.longest.Load(), int64(time.Since(began)-interval)))
		}
	}()
	return s
}

// Explain adds the longest stall to a failure.
func (s *Stalls) Explain(failure error) error {
	if failure == nil {
		return nil
	}
	return fmt.Errorf("%w\nThis command was itself held up for as long as %v at a time", failure, time.Duration(s.longest.Load()).Round(time.Millisecond))
}
