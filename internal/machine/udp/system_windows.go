package udp

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	errInUse    = windows.WSAEADDRINUSE
	errNotLocal = windows.WSAEADDRNOTAVAIL
	errDenied   = windows.WSAEACCES
)

// sendTimeout bounds a send, as package net cannot make one without waiting here.
const sendTimeout = 20 * time.Millisecond

// isTemporary reports whether a failed read leaves the socket fit for the next.
// Windows fails one for a datagram that is too large, and for an earlier send
// that found nobody.
func isTemporary(err error) bool {
	return errors.Is(err, windows.WSAECONNRESET) || errors.Is(err, windows.WSAENETRESET) ||
		errors.Is(err, windows.WSAEMSGSIZE) || errors.Is(err, windows.WSAENOBUFS)
}

// packetInfo is the control message IP_PKTINFO.
type packetInfo struct {
	header windows.WSACMSGHDR
	info   windows.IN_PKTINFO
}

func (p *packetInfo) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p))
}

// reportDialled has the system say to which address each datagram came.
func reportDialled(conn *net.UDPConn) error {
	raw, err := conn.SyscallConn()
	if err != nil {
		return err
	}
	var refusal error
	err = raw.Control(func(fd uintptr) {
		refusal = windows.SetsockoptInt(windows.Handle(fd), windows.IPPROTO_IP, windows.IP_PKTINFO, 1)
	})
	return cmp.Or(err, refusal)
}

// dialledIn returns the zero Addr if the control messages have none.
func dialledIn(control []byte) netip.Addr {
	var message packetInfo
	copy(message.bytes(), control)
	if message.header.Level != windows.IPPROTO_IP || message.header.Type != windows.IP_PKTINFO {
		return netip.Addr{}
	}
	return netip.AddrFrom4(message.info.Addr)
}

func newWriter(conn *net.UDPConn) (writeFunc, error) {
	source := &packetInfo{header: windows.WSACMSGHDR{Len: unsafe.Sizeof(packetInfo{}), Level: windows.IPPROTO_IP, Type: windows.IP_PKTINFO}}
	return func(from netip.Addr, to netip.AddrPort, datagram []byte) {
		to = netip.AddrPortFrom(to.Addr().Unmap(), to.Port())
		_ = conn.SetWriteDeadline(time.Now().Add(sendTimeout))
		if from.IsValid() {
			source.info.Addr = from.As4()
			_, _, err := conn.WriteMsgUDPAddrPort(datagram, source.bytes(), to)
			if err == nil {
				return
			}
		}
		// A broadcast's address cannot be a source, so the system then picks one.
		_, _ = conn.WriteToUDPAddrPort(datagram, to)
	}, nil
}
