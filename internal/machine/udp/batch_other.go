//go:build !linux

package udp

import "net"

func newSocket(conn *net.UDPConn) (socket, error) { return newPlainSocket(conn) }
