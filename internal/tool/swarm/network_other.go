//go:build !linux

package swarm

import "net/netip"

func newNetwork(server netip.AddrPort, bots int, receive receiver) (network, error) {
	return newPlainNetwork(server, bots, receive), nil
}
