package swarm

import (
	"net"
	"net/netip"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

func echoSocket(t *testing.T) netip.AddrPort {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	harness.Must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	go func() {
		for buf := make([]byte, 1500); ; {
			n, from, err := socket.ReadFromUDPAddrPort(buf)
			if err != nil {
				return
			}
			_, _ = socket.WriteToUDPAddrPort(buf[:n], from)
		}
	}()
	return netip.MustParseAddrPort(socket.LocalAddr().String())
}

func TestNetworksKeepBotsApart(t *testing.T) {
	for name, connect := range map[string]func(netip.AddrPort, int, receiver) (network, error){
		"native": newNetwork,
		"plain": func(server netip.AddrPort, bots int, r receiver) (network, error) {
			return newPlainNetwork(server, bots, r), nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			const each = 50 // more than one batch
			var got [2]int
			began := time.Now()
			n, err := connect(echoSocket(t), 2, func(bot int, at time.Time, datagram []byte) {
				if len(datagram) != 2 || int(datagram[0]) != bot || at.Before(began.Add(-time.Second)) || at.After(time.Now()) {
					t.Errorf("bot %d got %x at %v", bot, datagram, at)
				}
				got[bot]++
			})
			harness.Must(t, err)
			defer n.shutDown()
			for bot := range got {
				harness.Must(t, n.open(bot))
				defer n.close(bot)
			}
			n.unwatch(1)
			for i := range 2 * each {
				n.send(i%2, []byte{byte(i % 2), byte(i)})
			}
			for got != [2]int{each, each} {
				if time.Since(began) > time.Minute {
					t.Fatalf("got only %v", got)
				}
				n.wait(time.Millisecond)
				n.poll(1)
			}
			between(t, "dropped", n.dropped(), 0, 0)
		})
	}
}
