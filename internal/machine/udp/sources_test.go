package udp

import (
	"net"
	"net/netip"
	"os"
	"runtime"
	"testing"
	"time"
)

func TestRepliesLeaveFromTheAddressThatWasDialled(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("macOS has only one loopback address")
	}
	if runtime.GOOS == "windows" && os.Getenv("WINEPREFIX") != "" {
		t.Skip("Wine ignores the source address of a send")
	}
	for _, path := range paths {
		t.Run(path.name, func(t *testing.T) {
			r := newRigOn(t, netip.AddrPortFrom(netip.IPv4Unspecified(), 0), path.open)
			r.receive = func(_ time.Time, from netip.AddrPort, datagram []byte) {
				for range 3 { // a row, where the system has those
					r.Send(from, datagram)
				}
			}
			r.UseGSO()
			r.start()
			for _, ip := range []string{"127.0.0.2", "127.0.0.1", "127.0.0.3"} {
				dialled := netip.AddrPortFrom(netip.MustParseAddr(ip), r.Addr().Port())
				must(r.peer.WriteToUDPAddrPort([]byte(ip), dialled))
				for range 3 {
					n, from, err := r.peer.ReadFromUDPAddrPort(r.buf)
					if err != nil || from != dialled || string(r.buf[:n]) != ip {
						t.Fatalf("dialled %v; got %q from %v, %v", dialled, r.buf[:n], from, err)
					}
				}
			}
		})
	}
}

func TestAFloodOfStrangersPushesOutOnlySilentPeers(t *testing.T) {
	conn := must(net.ListenUDP("udp4", nil))
	defer conn.Close()
	s, dialled := newSources(conn), netip.MustParseAddr("192.0.2.1")
	player, silent := netip.MustParseAddrPort("192.0.2.7:1"), netip.MustParseAddrPort("192.0.2.7:2")
	s.remember(player, dialled)
	s.remember(silent, dialled)
	for i := range 3 * maxSources {
		s.remember(netip.AddrPortFrom(netip.MustParseAddr("192.0.2.8"), uint16(i)), dialled)
		if i%(maxSources/2) == 0 && s.of(player) != dialled {
			t.Fatalf("the player is forgotten after %d strangers", i)
		}
	}
	if held := len(s.recent) + len(s.older); held > 2*maxSources || s.of(silent).IsValid() {
		t.Errorf("%d peers are held, and the silent one has %v", held, s.of(silent))
	}
}
