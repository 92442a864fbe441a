package udp

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestSizes(t *testing.T) {
	onBothPaths(t, func(_ *testing.T, r *rig) {
		r.start()
		for _, size := range []int{0, 1, maxDatagram} {
			datagram := bytes.Repeat([]byte{'x'}, size)
			r.write(make([]byte, maxDatagram+1))
			r.write(datagram)
			r.expect(datagram)
		}
		large := bytes.Repeat([]byte("abcd"), 1024)
		r.Post(func() { r.Send(r.peerAddr(), large) })
		r.expect(large)
	})
}

func TestFailedSendLosesOnlyItself(t *testing.T) {
	onBothPaths(t, func(_ *testing.T, r *rig) {
		r.Post(func() {
			for i := range byte(batchSize + 10) {
				r.Send(r.peerAddr(), make([]byte, 70000))
				r.Send(loopback, nil) // port 0
				r.Send(netip.AddrPort{}, nil)
				r.Send(r.peerAddr(), []byte{i})
			}
		})
		r.start()
		for i := range byte(batchSize + 10) {
			r.expect([]byte{i})
		}
	})
}

func TestStepsComeWhenAskedAndOnlyThen(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		delays := []time.Duration{2 * time.Millisecond, 0, -time.Hour, time.Millisecond, time.Hour}
		var asked time.Time
		r.step = func(now time.Time) time.Time {
			if now.Before(asked) || len(delays) == 0 {
				t.Errorf("a Step came %v early", asked.Sub(now))
				return time.Time{}
			}
			asked, delays = now.Add(delays[0]), delays[1:]
			if len(delays) == 0 {
				time.AfterFunc(5*time.Millisecond, r.Stop)
			}
			return asked
		}
		r.start()
		if err := await(t, r.ended); err != nil {
			t.Error(err)
		}
	})
}

func TestRestlessMachineStillHears(t *testing.T) {
	onBothPaths(t, func(_ *testing.T, r *rig) {
		r.step = func(now time.Time) time.Time { return now }
		r.start()
		r.write([]byte("x"))
		r.expect([]byte("x"))
	})
}

// Each side waits for its answer before it goes on, so once the others have
// finished, a lost wake-up hangs the test.
func TestNoWakeUpIsLost(t *testing.T) {
	for _, with := range []struct{ posts, datagrams int }{{2000, 0}, {0, 2000}, {1000, 1000}} {
		onBothPaths(t, func(t *testing.T, r *rig) {
			r.step = func(now time.Time) time.Time { return now.Add(time.Hour) }
			r.start()
			finished := make(chan struct{})
			go func() {
				defer close(finished)
				ran := make(chan bool)
				for range with.posts {
					r.Post(func() { ran <- true })
					<-ran
				}
			}()
			for i := range with.datagrams {
				r.write([]byte{byte(i)})
				r.expect([]byte{byte(i)})
			}
			await(t, finished)
		})
	}
}

func TestPostBlocksOthersButNeverTheLoop(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		var ran, posted atomic.Int32
		full, release := make(chan bool), make(chan bool)
		r.Post(func() {
			for range 2 * maxPosted {
				r.Post(func() { ran.Add(1) })
			}
			full <- true
			<-release
		})
		r.start()
		await(t, full)
		go func() {
			r.Post(func() { ran.Add(1) })
			posted.Add(1)
		}()
		time.Sleep(5 * time.Millisecond)
		if posted.Load() != 0 {
			t.Error("a post to a full mailbox went through")
		}
		close(release)
		eventually(t, func() bool { return ran.Load() == 2*maxPosted+1 })
	})
}

func TestStop(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		var posters sync.WaitGroup
		r.Go(func() func() {
			return func() {
				r.Post(func() { r.Send(r.peerAddr(), []byte("bye")) })
				for range maxPosted {
					r.Post(nil)
				}
				posters.Go(func() { r.Post(func() { t.Error("a post ran after Stop") }) })
				r.Stop()
				posters.Wait()
			}
		})
		r.start()
		r.expect([]byte("bye"))
		if err := await(t, r.ended); err != nil {
			t.Error(err)
		}
		if r.Run(r) == nil {
			t.Error("a second Run gave no error")
		}
		if _, err := r.conn.WriteToUDPAddrPort(nil, r.peerAddr()); !errors.Is(err, net.ErrClosed) {
			t.Errorf("the socket is not closed: %v", err)
		}
	})
}

func TestStopBeforeRun(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		r.Send(r.peerAddr(), []byte("x"))
		r.Stop()
		r.expect([]byte("x"))
		r.step = func(time.Time) time.Time { panic("a stopped loop ran") }
		if err := r.Run(r); err != nil {
			t.Error(err)
		}
		if _, err := r.conn.WriteToUDPAddrPort(nil, r.peerAddr()); !errors.Is(err, net.ErrClosed) {
			t.Errorf("the socket is not closed: %v", err)
		}
	})
}

func TestListenErrors(t *testing.T) {
	taken := newRig(t, newSocket).Addr()
	for addr, want := range map[netip.AddrPort]string{taken: "already in use", netip.MustParseAddrPort("[::1]:0"): "IPv4"} {
		if _, err := Listen(addr); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), addr.String()) {
			t.Errorf("Listen(%v): %v", addr, err)
		}
	}
	if err := explain(&net.OpError{Err: errNotLocal}, loopback); !strings.Contains(err.Error(), "not an address of this machine") {
		t.Error(err)
	}
}

func TestEchoDoesNotAllocate(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		r.step = func(now time.Time) time.Time { return now.Add(time.Hour) }
		r.start()
		datagram := []byte("x")
		if n := testing.AllocsPerRun(500, func() { r.write(datagram); r.expect(datagram) }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func BenchmarkEcho(b *testing.B) {
	pingPong := func(b *testing.B, r *rig, to netip.AddrPort) {
		datagram := make([]byte, 32)
		b.ReportAllocs()
		for b.Loop() {
			must(r.peer.WriteToUDPAddrPort(datagram, to))
			r.expect(datagram)
		}
	}
	b.Run("bare", func(b *testing.B) {
		floor := newRig(b, newSocket)
		go func() {
			for {
				n, from, err := floor.peer.ReadFromUDPAddrPort(floor.buf)
				if err != nil {
					return
				}
				_, _ = floor.peer.WriteToUDPAddrPort(floor.buf[:n], from)
			}
		}()
		pingPong(b, newRig(b, newSocket), floor.peerAddr())
	})
	for _, path := range paths {
		b.Run(path.name, func(b *testing.B) {
			r := newRig(b, path.open)
			r.start()
			pingPong(b, r, r.Addr())
		})
	}
}
