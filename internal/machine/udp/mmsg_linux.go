package udp

import (
	"encoding/binary"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mmsghdr is the kernel's struct of that name.
type mmsghdr struct {
	unix.Msghdr
	size uint32
}

func (h *mmsghdr) point(peer *sockaddr, iov *unix.Iovec, data []byte) {
	iov.Base = unsafe.SliceData(data)
	iov.SetLen(len(data))
	h.Name, h.Namelen = &peer[0], uint32(len(peer))
	h.Iov, h.Iovlen = iov, 1
}

// transfer calls recvmmsg or sendmmsg. Neither blocks, so the scheduler need
// not be told.
func transfer(call, fd uintptr, headers []mmsghdr) (int, unix.Errno) {
	for {
		n, _, errno := unix.RawSyscall6(call, fd, uintptr(unsafe.Pointer(&headers[0])), uintptr(len(headers)), unix.MSG_DONTWAIT, 0, 0)
		if errno == 0 {
			return int(n), 0
		}
		if errno != unix.EINTR {
			return 0, errno
		}
	}
}

// sockaddr is the kernel's sockaddr_in: family, port, address, padding.
type sockaddr [unix.SizeofSockaddrInet4]byte

func newSockaddr(addr netip.AddrPort) (s sockaddr) {
	binary.NativeEndian.PutUint16(s[0:], unix.AF_INET)
	binary.BigEndian.PutUint16(s[2:], addr.Port())
	*(*[4]byte)(s[4:]) = addr.Addr().As4()
	return s
}

func (s *sockaddr) addrPort() netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte(s[4:])), binary.BigEndian.Uint16(s[2:]))
}
