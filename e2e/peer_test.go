package e2e

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/rpc"
)

// wireEcho returns whatever comes on 200 on 201.
const wireEcho = `HandleCustomRPC(200, (rpc) => { SendCustomRPC(rpc.playerid, 201, rpc.payload); }, { max_size: 65535, rate_limit: 0 });`

// wireJournal notes arrivals and departures in the global journal.
const wireJournal = `
globalThis.journal = [];
OnPlayerConnect((id) => { journal.push("+" + GetPlayerName(id)); });
OnPlayerDisconnect((id, reason) => { journal.push("-" + GetPlayerName(id) + ":" + reason); });`

// wirePeer is a client without the bot's manners: it passes the transport's
// handshake, and then sends only what it is told to.
type wirePeer struct {
	*raknet.Dialer
	h      *harness.Harness
	host   *sim.Host
	codec  protocol.Codec
	frames []protocol.Frame
}

func wireAddr(n byte) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{203, 0, 113, n}), 40000)
}

// wireDial returns once the handshake has ended either way. A keyPort of 0 is the server's own.
func wireDial(h *harness.Harness, from netip.AddrPort, keyPort uint16) *wirePeer {
	p := &wirePeer{h: h, host: h.Net.Host(from)}
	p.Dialer = raknet.Dial(h.Net.Now(), raknet.DialConfig{
		Server: harness.Addr, KeyPort: keyPort,
		Send: func(datagram []byte) { p.host.Send(harness.Addr, datagram) },
	})
	p.host.Attach(p)
	h.Until("the handshake", func() bool { return p.Conn() != nil || p.Done() })
	return p
}

func (p *wirePeer) Receive(at time.Time, _ netip.AddrPort, datagram []byte) {
	p.Dialer.Receive(at, datagram)
}

func (p *wirePeer) Step(now time.Time) time.Time {
	for p.Conn() != nil && p.Conn().Pending() {
		m, _ := p.Conn().Next()
		frame, _ := p.codec.Parse(m.Body, m.Bits)
		frame.Payload = bytes.Clone(frame.Payload)
		p.frames = append(p.frames, frame)
	}
	return p.Flush(now)
}

func (p *wirePeer) sendRaw(body []byte, bits int) {
	p.Conn().Send(raknet.Outgoing{Body: bytes.Clone(body), Bits: bits, Reliability: raknet.ReliableOrdered})
	p.host.Wake()
}

func (p *wirePeer) send(m protocol.Message) {
	p.sendRaw(p.codec.Encode(m, protocol.Dialect{}))
	p.h.Settle()
}

// joinAs returns a join that the server has no reason to refuse.
func (p *wirePeer) joinAs(name string) *protocol.ClientJoin {
	return &protocol.ClientJoin{
		Version: 4057, Mod: 1, Name: name, Proof: p.Conn().Token() ^ 4057, Serial: "3E9000", ClientVersion: "0.3.7",
	}
}

// payloads returns those of the RPCs with one id.
func (p *wirePeer) payloads(id uint8) (all [][]byte) {
	for _, frame := range p.frames {
		if frame.Kind.RPC && frame.Kind.ID == id {
			all = append(all, frame.Payload)
		}
	}
	return all
}

// wireHandle claims an id from Go, where a handler can spend virtual time.
func wireHandle(t *testing.T, h *harness.Harness, id, rateLimit int, fn func(rpc.Packet)) {
	t.Helper()
	_, err := h.World.RPC.Chain(id, func(p rpc.Packet) bool { fn(p); return true }, rpc.Options{MaxSize: 64, RateLimit: rateLimit})
	harness.Must(t, err)
}

func wireNumber(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }

// wireEvents takes all of a bot's unread events, and returns those of one type.
func wireEvents[E client.Event](bot *harness.Bot) (all []E) {
	for event := bot.Poll(); event != nil; event = bot.Poll() {
		if e, ok := event.(E); ok {
			all = append(all, e)
		}
	}
	return all
}

// wireAwait waits for n custom RPCs, and fails if any more follow.
func wireAwait(t *testing.T, h *harness.Harness, bot *harness.Bot, n int) (all []client.RPC) {
	t.Helper()
	arrived := func() bool {
		all = append(all, wireEvents[client.RPC](bot)...)
		return len(all) >= n || bot.Err() != nil
	}
	h.Net.RunUntil(5*time.Minute, arrived)
	h.Net.Run(2 * time.Second)
	if arrived(); len(all) != n || bot.Err() != nil {
		t.Fatalf("got %d RPCs, want %d; the bot's error is %v", len(all), n, bot.Err())
	}
	return all
}

// wireAwaitCount waits for the payloads that start with 0 to n-1, in that order.
func wireAwaitCount(t *testing.T, h *harness.Harness, bot *harness.Bot, n int) {
	t.Helper()
	for i, packet := range wireAwait(t, h, bot, n) {
		if !bytes.HasPrefix(packet.Payload, wireNumber(i)) {
			t.Fatalf("RPC %d carries %x", i, packet.Payload)
		}
	}
}

// wireSilence loses all that an address sends from now on.
func wireSilence(h *harness.Harness, addr netip.AddrPort) {
	h.Net.Tap = func(from, _ netip.AddrPort, _ []byte) bool { return from != addr }
}

func wireSeed(seed uint64) harness.Option { return func(s *harness.Setup) { s.Seed = seed } }

func wireUnlimited(s *harness.Setup) {
	s.Config.Limits.MessagesPerSecond, s.Config.Limits.BytesPerSecond = 0, 0
}
