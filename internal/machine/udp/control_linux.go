package udp

import (
	"net/netip"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// control holds the control messages of one datagram, aligned as the kernel needs.
type control struct {
	words [8]uint64
	size  int
}

func (c *control) bytes() []byte { return (*[unsafe.Sizeof(c.words)]byte)(unsafe.Pointer(&c.words))[:] }

// attach gives the header the first size bytes.
func (c *control) attach(h *mmsghdr, size int) {
	h.Control = nil
	if size > 0 {
		h.Control = &c.bytes()[0]
	}
	h.SetControllen(size)
}

func appendControl[T any](c *control, level, kind int32, value T) {
	size := int(unsafe.Sizeof(value))
	room := c.bytes()[c.size:]
	header := (*unix.Cmsghdr)(unsafe.Pointer(&room[0]))
	header.Level, header.Type = level, kind
	header.SetLen(unix.CmsgLen(size))
	*(*T)(unsafe.Pointer(&room[unix.CmsgLen(0)])) = value
	c.size += unix.CmsgSpace(size)
}

// read returns when a datagram arrived, and at which address if the kernel says.
// It goes back from now by the datagram's age. That carries the kernel's wall
// time over to the monotonic clock, and never lies ahead.
func (c *control) read(h *mmsghdr, now time.Time) (at time.Time, dialled netip.Addr) {
	at = now
	for rest := c.bytes()[:h.Controllen]; len(rest) > unix.CmsgLen(0); {
		header, data, more, err := unix.ParseOneSocketControlMessage(rest)
		if err != nil {
			break
		}
		value := unsafe.Pointer(unsafe.SliceData(data))
		switch {
		case header.Level == unix.SOL_SOCKET && header.Type == unix.SCM_TIMESTAMPNS:
			at = now.Add(-time.Duration(max(now.UnixNano()-(*unix.Timespec)(value).Nano(), 0)))
		case header.Level == unix.IPPROTO_IP && header.Type == unix.IP_PKTINFO:
			dialled = netip.AddrFrom4((*unix.Inet4Pktinfo)(value).Spec_dst) // Addr may be a broadcast
		}
		rest = more
	}
	return at, dialled
}
