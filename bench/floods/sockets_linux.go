package main

import (
	"errors"
	"net/netip"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"knight/bench/internal/flood"
)

// sockets send and receive for every address of the namespace, with one socket for each port.
// They are polled, so that the server does not pay for waking them.
type sockets struct {
	fds    []int
	server unix.SockaddrInet4
	buffer [4096]byte
}

// packetInfo is the control message IP_PKTINFO, which names a datagram's local address.
type packetInfo struct {
	header unix.Cmsghdr
	unix.Inet4Pktinfo
}

func (p *packetInfo) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p))
}

func openSockets(server netip.AddrPort) (*sockets, error) {
	s := &sockets{server: unix.SockaddrInet4{Addr: server.Addr().As4(), Port: int(server.Port())}}
	for port := range flood.Ports {
		fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
		if err == nil {
			s.fds = append(s.fds, fd)
			err = errors.Join(unix.SetsockoptInt(fd, unix.IPPROTO_IP, unix.IP_PKTINFO, 1),
				unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF, 4<<20), unix.Bind(fd, &unix.SockaddrInet4{Port: flood.FirstPort + port}))
		}
		if err != nil {
			s.close()
			return nil, os.NewSyscallError("socket", err)
		}
	}
	return s, nil
}

func (s *sockets) close() {
	for _, fd := range s.fds {
		_ = unix.Close(fd)
	}
}

// send may lose a datagram. The rate that is reported is the server's own count.
func (s *sockets) send(from netip.AddrPort, datagram []byte) {
	info := packetInfo{header: unix.Cmsghdr{Level: unix.IPPROTO_IP, Type: unix.IP_PKTINFO}}
	info.header.SetLen(unix.CmsgLen(unix.SizeofInet4Pktinfo))
	info.Spec_dst = from.Addr().As4()
	_ = unix.Sendmsg(s.fds[from.Port()-flood.FirstPort], datagram, info.bytes(), &s.server, 0)
}

// poll passes on what has arrived, up to a limit, since each datagram may cause another.
func (s *sockets) poll(receive func(to netip.AddrPort, datagram []byte)) {
	const mostFromEach = 64
	var info packetInfo
	for port, fd := range s.fds {
		for range mostFromEach {
			size, _, _, _, err := unix.Recvmsg(fd, s.buffer[:], info.bytes(), 0)
			if err != nil {
				break
			}
			receive(netip.AddrPortFrom(netip.AddrFrom4(info.Addr), uint16(flood.FirstPort+port)), s.buffer[:size])
		}
	}
}
