package udp

import (
	"errors"
	"net"
	"net/netip"
	"time"

	"golang.org/x/sys/windows"
)

const (
	errInUse    = windows.WSAEADDRINUSE
	errNotLocal = windows.WSAEADDRNOTAVAIL
	errDenied   = windows.WSAEACCES
)

// sendPatience bounds a send, as package net cannot make one without waiting here.
const sendPatience = 20 * time.Millisecond

// passing reports whether a failed read leaves the socket fit for the next.
// Windows fails one for a datagram that is too large, and for an earlier send
// that found nobody.
func passing(err error) bool {
	return errors.Is(err, windows.WSAECONNRESET) || errors.Is(err, windows.WSAENETRESET) ||
		errors.Is(err, windows.WSAEMSGSIZE) || errors.Is(err, windows.WSAENOBUFS)
}

func newWriter(conn *net.UDPConn) (func(netip.AddrPort, []byte), error) {
	return func(to netip.AddrPort, datagram []byte) {
		_ = conn.SetWriteDeadline(time.Now().Add(sendPatience))
		_, _ = conn.WriteToUDPAddrPort(datagram, netip.AddrPortFrom(to.Addr().Unmap(), to.Port()))
	}, nil
}
