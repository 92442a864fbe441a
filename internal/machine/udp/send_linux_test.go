package udp

import (
	"bytes"
	"net/netip"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
)

func TestRowsAreOfOnePeerAndOneSize(t *testing.T) {
	ann, bob := netip.MustParseAddrPort("127.0.0.1:1"), netip.MustParseAddrPort("127.0.0.1:2")
	b := sendBatch{segmenting: true}
	for _, size := range []int{500, 500, 400, 400, 401, 0, 0, 2000, 2000, 10} {
		b.add(netip.Addr{}, ann, make([]byte, size))
	}
	for range maxSegments + 1 {
		b.add(netip.Addr{}, bob, make([]byte, 10))
	}
	var got []int
	for _, r := range b.rows {
		got = append(got, r.end-r.start)
	}
	if want := []int{1400, 400, 401, 0, 0, 2000, 2000, 10, 640, 10}; !slices.Equal(got, want) {
		t.Errorf("rows of %v bytes, want %v", got, want)
	}
}

func TestRowsArriveAsTheirDatagrams(t *testing.T) {
	// Without checksums, the kernel refuses to segment.
	for name, noChecksum := range map[string]int{"segmented": 0, "refused": 1} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, newSocket)
			_ = must(r.conn.SyscallConn()).Control(func(fd uintptr) {
				if err := unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_NO_CHECK, noChecksum); err != nil {
					t.Fatal(err)
				}
			})
			r.UseGSO()
			if !r.sock.(*batchSocket).out.segmenting {
				t.Skip("this kernel has no UDP segmentation")
			}
			var datagrams [][]byte
			for i, size := range []int{500, 500, 500, 123, 548, 548, 7, 0, 9} {
				datagrams = append(datagrams, bytes.Repeat([]byte{byte(i)}, size))
			}
			r.start()
			r.Post(func() {
				r.Send(loopback, datagrams[0]) // port 0
				r.Send(loopback, datagrams[0])
				for _, datagram := range datagrams {
					r.Send(r.peerAddr(), datagram)
				}
			})
			for _, datagram := range datagrams {
				r.expect(datagram)
			}
		})
	}
}

func TestRowsAllocateNothing(t *testing.T) {
	r := newRig(t, newSocket)
	r.UseGSO()
	defer r.Stop()
	to, datagram := r.peerAddr(), make([]byte, 500)
	if n := testing.AllocsPerRun(10, func() {
		for range 3 {
			r.sock.send(to, datagram)
		}
		r.sock.flush()
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
	r.expect(datagram)
}
