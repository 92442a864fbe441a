package raknet

import (
	"encoding/binary"
	"time"
)

var (
	keepAliveBody  = []byte{IDKeepAlive}
	staticDataBody = []byte{IDStaticData}
)

type heartbeatState struct {
	pingAt, keepAliveAt time.Time
	pinged              time.Time // when the unanswered ping left
	pongOwed            bool      // only the latest ping is answered
	peerClock           uint32
}

// clock is the wire's time, which wraps after 49 days.
func (c *Conn) clock(t time.Time) uint32 { return uint32(t.Sub(c.endpoint.epoch).Milliseconds()) }

// startHeartbeat starts the pings, and sends what the game's library does on connecting.
func (c *Conn) startHeartbeat(at time.Time) {
	c.heartbeat.pingAt = at
	c.sendControl(staticDataBody)
}

// probe makes sure that an ack is awaited, so that a vanished peer times out.
func (c *Conn) probe() {
	if c.out.idle() {
		c.sendControl(keepAliveBody)
	}
}

func (c *Conn) keepAlive(now time.Time) {
	if due(c.heartbeat.keepAliveAt, now) {
		c.probe()
	}
}

func (c *Conn) pingPong(now time.Time, p *packer) {
	h := &c.heartbeat
	var buf [9]byte
	if h.pongOwed {
		h.pongOwed = false
		pong := binary.LittleEndian.AppendUint32(append(buf[:0], IDPong), h.peerClock)
		c.out.sendNow(p, binary.LittleEndian.AppendUint32(pong, c.clock(now)))
	}
	if due(h.pingAt, now) {
		h.pingAt, h.pinged = now.Add(heartbeat), now
		c.out.sendNow(p, binary.LittleEndian.AppendUint32(append(buf[:0], IDPing), c.clock(now)))
		c.inbox.trim()
		c.out.trim()
	}
}

func (c *Conn) receivePing(body []byte) {
	if len(body) == 5 && c.state == open {
		c.heartbeat.pongOwed, c.heartbeat.peerClock = true, binary.LittleEndian.Uint32(body[1:])
	}
}

// receivePong uses the echoed clock only to match the ping, and measures the time itself.
func (c *Conn) receivePong(at time.Time, body []byte) {
	h := &c.heartbeat
	if len(body) == 9 && !h.pinged.IsZero() && binary.LittleEndian.Uint32(body[1:]) == c.clock(h.pinged) {
		c.stats.Ping, h.pinged = max(0, at.Sub(h.pinged)), time.Time{}
		c.out.flight.sample(c.stats.Ping)
	}
}
