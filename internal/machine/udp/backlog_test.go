package udp

import (
	"net/netip"
	"strings"
	"testing"
	"time"
)

func TestWaitingDatagramKeepsItsArrivalTime(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		arrivals := make(chan time.Time, 1)
		r.receive = func(at time.Time, _ netip.AddrPort, _ []byte) { arrivals <- at }
		r.start()
		// It may take some tries: the kernel turns its stamps on a little late,
		// and the plain path's reader has to get the processor.
		eventually(t, func() bool {
			var sent, resumed time.Time
			r.Post(func() {
				sent = time.Now()
				r.write(nil)
				time.Sleep(10 * time.Millisecond)
				resumed = time.Now()
			})
			at := await(t, arrivals)
			if at.After(time.Now()) || !strings.Contains(at.String(), " m=") {
				t.Fatalf("arrival %v lies ahead, or is not on the monotonic clock", at)
			}
			return at.Sub(sent).Abs() < resumed.Sub(at)
		})
	})
}

// flood is a socket that never runs dry. Its datagrams have the given age,
// give or take a step back.
type flood struct {
	socket
	age     time.Duration
	batches int
}

func (f *flood) receive(deliver deliverFunc) (bool, error) {
	f.batches++
	deliver(time.Now().Add(-f.age), loopback, nil)
	deliver(time.Now().Add(-f.age-time.Second), loopback, nil)
	return false, nil
}

func TestReadingBeforeAStepIsBounded(t *testing.T) {
	// A negative age stays fresh however slowly the test runs.
	for age, want := range map[time.Duration]int{-time.Hour: usualBatches, time.Second: backlogBatches} {
		r := newRig(t, newSocket)
		sock := &flood{socket: r.sock, age: age}
		r.sock, r.arrival = sock, time.Now().Add(-time.Minute)
		var last time.Time
		r.receive = func(at time.Time, _ netip.AddrPort, _ []byte) {
			if at.Before(last) {
				t.Errorf("arrival stepped back by %v", last.Sub(at))
			}
			last = at
		}
		r.step = func(time.Time) time.Time {
			r.Stop()
			return time.Time{}
		}
		if err := r.Run(r); err != nil || sock.batches != want {
			t.Errorf("age %v: %d batches before the Step, want %d (error %v)", age, sock.batches, want, err)
		}
	}
}

func TestBurstArrivesWholeAndInOrder(t *testing.T) {
	onBothPaths(t, func(_ *testing.T, r *rig) {
		const count = 3 * batchSize // fits a default socket buffer
		r.Post(func() {
			for i := range byte(count) {
				r.write([]byte{i})
			}
		})
		r.start()
		for i := range byte(count) {
			r.expect([]byte{i})
		}
	})
}

func TestDatagramBufferIsBounded(t *testing.T) {
	for _, size := range []int{0, maxDatagram} {
		var p datagramBuffer
		datagram := make([]byte, size)
		for range maxBuffered + 1 {
			p.add(time.Time{}, loopback, netip.Addr{}, datagram)
		}
		if len(p.arrivals) > maxBuffered || len(p.bytes) > socketBuffer {
			t.Errorf("%d datagrams in %d bytes", len(p.arrivals), len(p.bytes))
		}
	}
}

func TestSocketFailureEndsRun(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		_ = r.conn.Close()
		r.start()
		if await(t, r.ended) == nil {
			t.Error("Run gave no error")
		}
	})
}
