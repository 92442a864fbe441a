package vm

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dop251/goja"
)

func TestWatchdogParksWhenIdleAndWakesForACall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWatchdog(goja.New(), time.Second)
		go w.watchTime()
		defer w.stop()
		ticks := make(chan struct{}, 100_000)
		go w.every(memoryTick, func() bool {
			ticks <- struct{}{}
			return false
		})
		for range 3 {
			before := len(ticks)
			time.Sleep(time.Hour)
			if n := len(ticks) - before; n == 0 || n > 10 {
				t.Fatalf("%d ticks in the idle hour after a call", n)
			}

			w.arm()
			time.Sleep(990 * time.Millisecond)
			if err := w.Tripped(); err != nil {
				t.Fatalf("within the limit: %v", err)
			}
			time.Sleep(200 * time.Millisecond)
			if err := w.Tripped(); !errors.Is(err, overrun(time.Second)) {
				t.Fatalf("past the limit: %v", err)
			}
			w.disarm()
		}
	})
}
