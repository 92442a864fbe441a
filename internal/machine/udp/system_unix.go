//go:build unix

package udp

import (
	"errors"
	"net"
	"net/netip"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

const (
	errInUse    = unix.EADDRINUSE
	errNotLocal = unix.EADDRNOTAVAIL
	errDenied   = unix.EACCES
)

// isTemporary reports whether a failed read leaves the socket fit for the next.
func isTemporary(err error) bool {
	return errors.Is(err, unix.ECONNREFUSED) || errors.Is(err, unix.ENOBUFS) || errors.Is(err, unix.ENOMEM)
}

// reportDialled has the system say to which address each datagram came.
func reportDialled(conn *net.UDPConn) error {
	return ipv4.NewPacketConn(conn).SetControlMessage(ipv4.FlagDst, true)
}

// dialledIn returns the zero Addr if the control messages have none.
func dialledIn(control []byte) netip.Addr {
	var message ipv4.ControlMessage
	if len(control) == 0 || message.Parse(control) != nil {
		return netip.Addr{}
	}
	dialled, _ := netip.AddrFromSlice(message.Dst)
	return dialled.Unmap()
}

// newWriter returns a send that gives up on a full buffer, where package net
// would wait.
func newWriter(conn *net.UDPConn) (writeFunc, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var peer unix.SockaddrInet4
	var data, control []byte
	once := func(fd uintptr) bool {
		// A broadcast's address cannot be a source, so the system then picks one.
		if control == nil || unix.Sendmsg(int(fd), data, control, &peer, 0) != nil {
			_ = unix.Sendto(int(fd), data, 0, &peer)
		}
		return true
	}
	return func(from netip.Addr, to netip.AddrPort, datagram []byte) {
		peer.Addr, peer.Port, data, control = to.Addr().As4(), int(to.Port()), datagram, nil
		if from.IsValid() {
			control = (&ipv4.ControlMessage{Src: from.AsSlice()}).Marshal()
		}
		_ = raw.Write(once)
	}, nil
}
