package raknet

import (
	"net/netip"
	"testing"
	"time"

	"knight/internal/machine"
)

// failingSend is the listener's socket, with a bug for one address.
type failingSend struct {
	machine.Env
	to netip.AddrPort
}

func (f failingSend) Send(to netip.AddrPort, datagram []byte) {
	if to == f.to {
		panic("planted")
	}
	f.Env.Send(to, datagram)
}

func TestAPanicInAFlushCostsOneConnection(t *testing.T) {
	bugs := 0
	r := newRig(t, 1, ListenerConfig{Panicked: func(any) { bugs++ }})
	_, victim := r.join(remote(1))
	far, other := r.join(remote(2))
	r.env = failingSend{r.env, remote(1)}
	r.sendSeries(victim, 10, 100)
	r.sendSeries(other, 10, 100)
	r.Flush(r.net.Now())
	r.Flush(r.net.Now())
	r.net.Run(time.Second)
	r.wantEnd(remote(1), Dropped, "bug")
	wantSeries(t, far.series(idData), 10)
	if bugs == 0 || r.Len() != 1 {
		t.Errorf("%d panics were reported, and %d connections are left", bugs, r.Len())
	}
}
