package raknet

import (
	"errors"
	"testing"
	"time"

	"knight/internal/machine/sim"
)

func TestCloseDeliversEarlierMessagesFirst(t *testing.T) {
	for seed := range uint64(100) {
		r := newRig(t, seed, ListenerConfig{})
		c, s := r.join(remote(1))
		r.net.Conditions = sim.Conditions{Loss: 0.2, Delay: 20 * ms, Jitter: 30 * ms}
		r.sendSeries(s, 5, 400)
		s.Close("kicked")
		r.sendSeries(c.Conn(), 3, 10)
		if s.Send(numbered(idData, 5, 10, Reliable)) {
			t.Fatal("a closed connection took a message")
		}
		r.await(2*closeTime, "the close", func() bool { return c.Done() && r.Len() == 0 })
		wantSeries(t, c.series(idData), 5)
		r.wantEnd(remote(1), Closed, "kicked")
		if !errors.Is(c.Err(), ErrClosed) || len(r.got) != 0 {
			t.Fatalf("seed %d: %v; %d later messages were delivered", seed, c.Err(), len(r.got))
		}
	}
}

func TestInboxOutlivesThePeer(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	r.paused = true
	r.sendSeries(c.Conn(), 3, 10)
	c.Conn().Close("done")
	r.await(10*ms, "the close", c.Done)
	r.wantEnd(remote(1), Left, "")
	r.paused = false
	r.drain(s)
	wantSeries(t, r.series(idData), 3)
	if c.Err() != nil || r.ready != 1 || r.Len() != 0 || r.memory != 0 {
		t.Errorf("%v; Ready came %d times; %d connections hold %d bytes", c.Err(), r.ready, r.Len(), r.memory)
	}
}

func TestShutdownIsBounded(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	live, _ := r.join(remote(1))
	dead, s := r.join(remote(2))
	dead.host.Detach()
	r.sendSeries(s, 1, 10)
	r.Shutdown()
	late := r.dial(remote(3), "")
	r.await(2*closeTime, "the last connection", func() bool { return r.Len() == 0 })
	r.wantEnd(remote(1), Closed, "shutting down")
	r.wantEnd(remote(2), Closed, "shutting down")
	if !errors.Is(live.Err(), ErrClosed) || late.Conn() != nil || !r.Flush(r.net.Now()).IsZero() {
		t.Errorf("the live client got %v", live.Err())
	}
}

func TestIdleConnectionsLastAndVanishedPeersDoNot(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{Limits: everyday})
	c, _ := r.join(remote(1))
	r.net.Run(10 * time.Minute)
	r.wantNoEnd()
	r.net.Conditions.Loss = 1
	r.net.Run(heartbeat + peerTimeout)
	r.wantEnd(remote(1), TimedOut, "unacknowledged")
	if !errors.Is(c.Err(), ErrTimeout) || !c.Done() {
		t.Error(c.Err())
	}
}
