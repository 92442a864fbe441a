package udp

import (
	"net/netip"
	"slices"

	"golang.org/x/sys/unix"
)

const (
	// The kernel's limit for one segmented send, and a size that any path carries.
	maxSegments, maxSegment = 64, 1000
	// sendBytes is when a batch leaves, however few its rows.
	sendBytes = 64 << 10
)

// sendBatch holds datagrams for one sendmmsg. With segmentation offload (GSO),
// a row of them to one peer passes through the kernel as one. All of a row must
// be of one size, but for a shorter last.
type sendBatch struct {
	segmenting bool
	rows       []row
	bytes      []byte
	headers    []mmsghdr
}

type row struct {
	from       netip.Addr // zero lets the kernel pick
	to         netip.AddrPort
	start, end int
	segment    int // the size of its first datagram
	peer       sockaddr
	iov        unix.Iovec
	control    control
}

// canSegment asks first, as a kernel before 4.18 would send a row as one datagram.
func canSegment(fd uintptr) bool {
	_, err := unix.GetsockoptInt(int(fd), unix.IPPROTO_UDP, unix.UDP_SEGMENT)
	return err == nil
}

func (r *row) segmented() bool { return r.end-r.start > r.segment }

func (r *row) takes(to netip.AddrPort, size int) bool {
	held := r.end - r.start
	return r.to == to && size > 0 && size <= r.segment && r.segment <= maxSegment && held%r.segment == 0 && held < maxSegments*r.segment
}

// add reports whether the batch is full.
func (b *sendBatch) add(from netip.Addr, to netip.AddrPort, datagram []byte) (full bool) {
	if n := len(b.rows); !b.segmenting || n == 0 || !b.rows[n-1].takes(to, len(datagram)) {
		b.rows = append(b.rows, row{from: from, to: to, start: len(b.bytes), segment: len(datagram)})
	}
	b.bytes = append(b.bytes, datagram...)
	b.rows[len(b.rows)-1].end = len(b.bytes)
	return len(b.rows) == batchSize || len(b.bytes) >= sendBytes
}

// write skips each row that fails: the kernel stops at it, and reports the
// error when it is the first of a call.
func (b *sendBatch) write(fd uintptr) bool {
	b.headers = slices.Grow(b.headers[:0], len(b.rows))[:len(b.rows)]
	clear(b.headers)
	for i := range b.rows {
		b.rows[i].describe(&b.headers[i], b.bytes)
	}
	for i := 0; i < len(b.rows); {
		n, errno := transfer(unix.SYS_SENDMMSG, fd, b.headers[i:])
		if b.rows[i].segmented() && (errno == unix.EIO || errno == unix.EINVAL || errno == unix.EMSGSIZE) {
			// EIO is a device that cannot segment. The others are of one route.
			b.segmenting = b.segmenting && errno != unix.EIO
			b.writeApart(fd, &b.rows[i])
		}
		i += max(n, 1)
	}
	b.rows, b.bytes = b.rows[:0], b.bytes[:0]
	return true
}

func (r *row) describe(h *mmsghdr, bytes []byte) {
	r.peer = newSockaddr(r.to)
	h.point(&r.peer, &r.iov, bytes[r.start:r.end])
	if r.from.IsValid() {
		appendControl(&r.control, unix.IPPROTO_IP, unix.IP_PKTINFO, unix.Inet4Pktinfo{Spec_dst: r.from.As4()})
	}
	if r.segmented() {
		appendControl(&r.control, unix.IPPROTO_UDP, unix.UDP_SEGMENT, uint16(r.segment))
	}
	r.control.attach(h, r.control.size)
}

func (b *sendBatch) writeApart(fd uintptr, r *row) {
	var header [1]mmsghdr
	for at := r.start; at < r.end; at += r.segment {
		one := row{from: r.from, to: r.to, start: at, end: min(at+r.segment, r.end), segment: r.segment}
		one.describe(&header[0], b.bytes)
		_, _ = transfer(unix.SYS_SENDMMSG, fd, header[:])
	}
}
