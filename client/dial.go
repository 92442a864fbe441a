package client

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strconv"

	"knight/internal/machine/udp"
)

// Dial joins the server at host:port over UDP, and returns once the bot is in
// the game. ctx bounds only that.
func Dial(ctx context.Context, address string, options Options) (*Bot, error) {
	server, err := resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	local := netip.IPv4Unspecified()
	if server.Addr().IsLoopback() {
		local = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	loop, err := udp.Listen(netip.AddrPortFrom(local, 0))
	if err != nil {
		return nil, err
	}
	b, err := New(loop, server, options)
	if err != nil {
		loop.Stop()
		return nil, err
	}
	b.closeSocket, b.socketClosed = loop.Stop, make(chan struct{})
	go func() {
		defer close(b.socketClosed)
		if err := loop.Run(b); err != nil {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.finish(err)
		}
	}()
	if err := b.wait(ctx, func() bool { return b.id >= 0 }); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func resolve(ctx context.Context, address string) (netip.AddrPort, error) {
	host, portText, err := net.SplitHostPort(address)
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil || port == 0 {
		return netip.AddrPort{}, fmt.Errorf("the port must be from 1 to 65535, not %s", portText)
	}
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", host)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("no IPv4 address for %s: %w", host, err)
	}
	addr := addrs[0].Unmap()
	// A server that listens everywhere logs this address, and answers from another.
	if addr.IsUnspecified() {
		addr = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return netip.AddrPortFrom(addr, uint16(port)), nil
}

// Close leaves the server, after what the bot has sent was acknowledged. For a
// dialled bot it waits until that is done, which is a few seconds at most.
func (b *Bot) Close() {
	b.mu.Lock()
	if conn := b.dialer.Conn(); conn != nil && b.stage != over {
		b.fail(ErrLeft)
		conn.Close("left")
		b.wake()
	} else {
		b.finish(ErrLeft)
	}
	b.mu.Unlock()
	if b.socketClosed != nil {
		<-b.socketClosed
	}
}
