package engine

import (
	"net/netip"
	"testing"
	"time"

	"knight/internal/config"
)

func TestJoinPace(t *testing.T) {
	host := func(n int) netip.Addr { return netip.AddrFrom4([4]byte{198, 18, byte(n >> 8), byte(n)}) }
	cfg, now := config.Default(), time.Unix(1000, 0)
	cfg.Server.MaxPlayers = 1000
	pace := newJoinPace(&cfg)
	admitted := func(tries int, from func(n int) netip.Addr) (joins int) {
		for n := range tries {
			if pace.allow(now, visitor{addr: from(n)}) {
				joins++
			}
		}
		return joins
	}
	expect := func(what string, got, want int) {
		t.Helper()
		if got != want {
			t.Errorf("%s: %d joins, want %d", what, got, want)
		}
	}
	one := func(int) netip.Addr { return host(9999) }

	expect("an empty server fills at once", admitted(1500, host), 1000)
	now = now.Add(time.Second)
	expect("a second later", admitted(1500, host), joinsPerSecond)
	expect("loopback", admitted(5000, func(int) netip.Addr { return netip.MustParseAddr("127.0.0.1") }), 5000)

	now = now.Add(time.Hour)
	admitted(5000, one)
	now = now.Add(time.Second)
	expect("one who keeps coming back", admitted(100, one), cfg.Limits.ConnectsPerMinute/60)
	expect("newcomers meanwhile", admitted(40, host), 40)

	cfg.Limits.ConnectsPerMinute = 0
	pace = newJoinPace(&cfg)
	expect("lifted", admitted(5000, one), 5000)
}
