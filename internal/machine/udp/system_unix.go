//go:build unix

package udp

import (
	"errors"
	"net"
	"net/netip"

	"golang.org/x/sys/unix"
)

const (
	errInUse    = unix.EADDRINUSE
	errNotLocal = unix.EADDRNOTAVAIL
	errDenied   = unix.EACCES
)

// passing reports whether a failed read leaves the socket fit for the next.
func passing(err error) bool {
	return errors.Is(err, unix.ECONNREFUSED) || errors.Is(err, unix.ENOBUFS) || errors.Is(err, unix.ENOMEM)
}

// newWriter returns a send that gives up on a full buffer, where package net
// would wait.
func newWriter(conn *net.UDPConn) (func(netip.AddrPort, []byte), error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var peer unix.SockaddrInet4
	var data []byte
	once := func(fd uintptr) bool {
		_ = unix.Sendto(int(fd), data, 0, &peer)
		return true
	}
	return func(to netip.AddrPort, datagram []byte) {
		peer.Addr, peer.Port, data = to.Addr().As4(), int(to.Port()), datagram
		_ = raw.Write(once)
	}, nil
}
