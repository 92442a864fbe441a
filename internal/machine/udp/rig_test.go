package udp

import (
	"bytes"
	"net"
	"net/netip"
	"testing"
	"time"
)

// waitLimit only ends a test that has failed anyway.
const waitLimit = 30 * time.Second

var loopback = netip.MustParseAddrPort("127.0.0.1:0")

var paths = []struct {
	name string
	open func(*net.UDPConn) (socket, error)
}{{"native", newSocket}, {"plain", newPlainSocket}}

// rig is a loop with a machine made of two functions, and a socket to talk to it.
type rig struct {
	*Loop
	t       testing.TB
	conn    *net.UDPConn // the loop's
	peer    *net.UDPConn
	buf     []byte
	ended   chan error
	receive deliverFunc
	step    func(now time.Time) time.Time
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newRig(t testing.TB, open func(*net.UDPConn) (socket, error)) *rig {
	return newRigOn(t, loopback, open)
}

func newRigOn(t testing.TB, addr netip.AddrPort, open func(*net.UDPConn) (socket, error)) *rig {
	r := &rig{t: t, buf: make([]byte, 8192), ended: make(chan error, 1)}
	r.Loop = must(listen(addr, func(conn *net.UDPConn) (socket, error) {
		r.conn = conn
		return open(conn)
	}))
	r.peer = must(net.ListenUDP("udp4", net.UDPAddrFromAddrPort(loopback)))
	_ = r.peer.SetReadDeadline(time.Now().Add(waitLimit))
	r.receive = func(_ time.Time, from netip.AddrPort, datagram []byte) { r.Send(from, datagram) }
	r.step = func(time.Time) time.Time { return time.Time{} }
	t.Cleanup(func() {
		r.Stop()
		_ = r.peer.Close()
	})
	return r
}

func onBothPaths(t *testing.T, test func(*testing.T, *rig)) {
	for _, path := range paths {
		t.Run(path.name, func(t *testing.T) { test(t, newRig(t, path.open)) })
	}
}

func (r *rig) Receive(at time.Time, from netip.AddrPort, datagram []byte) {
	r.receive(at, from, datagram)
}
func (r *rig) Step(now time.Time) time.Time { return r.step(now) }

func (r *rig) start()                   { go func() { r.ended <- r.Run(r) }() }
func (r *rig) peerAddr() netip.AddrPort { return r.peer.LocalAddr().(*net.UDPAddr).AddrPort() }
func (r *rig) write(datagram []byte)    { must(r.peer.WriteToUDPAddrPort(datagram, r.Addr())) }

func (r *rig) expect(want []byte) {
	n, _, err := r.peer.ReadFromUDPAddrPort(r.buf)
	if err != nil || !bytes.Equal(r.buf[:n], want) {
		r.t.Fatalf("got %d bytes %.20q, %v; want %d bytes %.20q", n, r.buf[:n], err, len(want), want)
	}
}

func await[T any](t testing.TB, c <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-c:
	case <-time.After(waitLimit):
		t.Fatal("timed out")
	}
	return v
}

func eventually(t *testing.T, cond func() bool) {
	t.Helper()
	for end := time.Now().Add(waitLimit); !cond(); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("timed out")
		}
	}
}
