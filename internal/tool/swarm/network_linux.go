package swarm

import (
	"net/netip"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const batch = 32

// linuxNetwork serves all sockets from one thread. On loopback the sender pays the CPU for
// waking its receiver, so busy sockets are polled. UDP_GRO stays off, because it would make
// sending cheaper than on a real network. No call here blocks for more than a few
// milliseconds, so the Go scheduler is bypassed.
type linuxNetwork struct {
	server  unix.SockaddrInet4
	receive receiver
	epoll   int
	sockets []linuxSocket
	watched int

	events  [256]unix.EpollEvent
	headers [batch]mmsghdr
	vectors [batch]unix.Iovec
	stamps  [batch]timestamp
	buffers [batch][largestDatagram]byte
}

type linuxSocket struct {
	fd            int
	open, watched bool
}

// mmsghdr is the kernel's struct of that name.
type mmsghdr struct {
	unix.Msghdr
	size uint32
}

// timestamp is the control message of SO_TIMESTAMPNS.
type timestamp struct {
	_    unix.Cmsghdr
	wall unix.Timespec
}

func newNetwork(server netip.AddrPort, bots int, receive receiver) (network, error) {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	n := &linuxNetwork{
		server:  unix.SockaddrInet4{Addr: server.Addr().As4(), Port: int(server.Port())},
		receive: receive, epoll: epoll, sockets: make([]linuxSocket, bots),
	}
	for i := range n.headers {
		n.vectors[i].Base = &n.buffers[i][0]
		n.vectors[i].SetLen(largestDatagram)
		h := &n.headers[i]
		h.Iov, h.Iovlen, h.Control = &n.vectors[i], 1, (*byte)(unsafe.Pointer(&n.stamps[i]))
		h.SetControllen(int(unsafe.Sizeof(timestamp{})))
	}
	return n, nil
}

func (n *linuxNetwork) open(bot int) error {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("socket", err)
	}
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF, 1<<20) // a smaller one will do
	// Where this is refused, as under qemu, a datagram arrives when it is read.
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1)
	err = os.NewSyscallError("connect", unix.Connect(fd, &n.server))
	if err == nil {
		err = os.NewSyscallError("epoll_ctl", unix.EpollCtl(n.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(bot)}))
	}
	if err != nil {
		_ = unix.Close(fd)
		return err
	}
	n.sockets[bot] = linuxSocket{fd: fd, open: true, watched: true}
	n.watched++
	return nil
}

func (n *linuxNetwork) unwatch(bot int) {
	if s := &n.sockets[bot]; s.watched {
		_ = unix.EpollCtl(n.epoll, unix.EPOLL_CTL_DEL, s.fd, nil)
		s.watched = false
		n.watched--
	}
}

func (n *linuxNetwork) close(bot int) {
	n.unwatch(bot)
	_ = unix.Close(n.sockets[bot].fd)
	n.sockets[bot] = linuxSocket{}
}

func (n *linuxNetwork) send(bot int, datagram []byte) bool {
	_, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(n.sockets[bot].fd), uintptr(unsafe.Pointer(&datagram[0])), uintptr(len(datagram)), 0, 0, 0)
	return errno == 0 || errno == unix.ECONNREFUSED // a refusal is the server's fault, not the tool's
}

func (n *linuxNetwork) poll(bot int) {
	if !n.sockets[bot].watched {
		n.read(bot)
	}
}

func (n *linuxNetwork) read(bot int) {
	const mostBatches = 16 // so that one flooded socket cannot stop the loop
	s := &n.sockets[bot]
	for i := 0; i < mostBatches && s.open; i++ {
		count, _, errno := unix.RawSyscall6(unix.SYS_RECVMMSG, uintptr(s.fd), uintptr(unsafe.Pointer(&n.headers[0])), batch, 0, 0, 0)
		if errno != 0 {
			return
		}
		now := time.Now()
		for j := range count {
			h, at := &n.headers[j], now
			if !s.watched && h.Controllen > 0 {
				at = now.Add(-time.Duration(max(now.UnixNano()-n.stamps[j].wall.Nano(), 0)))
			}
			h.SetControllen(int(unsafe.Sizeof(timestamp{})))
			if s.open {
				n.receive(bot, at, n.buffers[j][:h.size])
			}
		}
		if count < batch {
			return
		}
	}
}

func (n *linuxNetwork) wait(d time.Duration) {
	if d > 0 { // epoll's own timeout is in whole milliseconds
		ready, timeout := unix.PollFd{Fd: int32(n.epoll), Events: unix.POLLIN}, unix.NsecToTimespec(int64(d))
		_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&ready)), 1, uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
		if ready.Revents == 0 {
			return
		}
	}
	if n.watched == 0 {
		return
	}
	count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(n.epoll), uintptr(unsafe.Pointer(&n.events[0])), uintptr(len(n.events)), 0, 0, 0)
	if errno == 0 {
		for _, event := range n.events[:count] {
			n.read(int(event.Fd))
		}
	}
}

func (n *linuxNetwork) dropped() (total int64) {
	for _, s := range n.sockets {
		if !s.open {
			continue
		}
		var info [unix.SK_MEMINFO_VARS]uint32
		size := uint32(unsafe.Sizeof(info))
		_, _, _ = unix.RawSyscall6(unix.SYS_GETSOCKOPT, uintptr(s.fd), unix.SOL_SOCKET, unix.SO_MEMINFO, uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size)), 0)
		total += int64(info[unix.SK_MEMINFO_DROPS])
	}
	return total
}

func (n *linuxNetwork) now() time.Time { return time.Now() }
func (n *linuxNetwork) shutDown()      { _ = unix.Close(n.epoll) }
