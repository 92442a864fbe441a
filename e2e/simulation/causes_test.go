package simulation

import (
	"errors"
	"net/netip"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// TestEveryKickNamesItsCause takes each way in which the server ends a session.
func TestEveryKickNamesItsCause(t *testing.T) {
	type scene struct {
		*harness.Harness
		ann *harness.Bot
	}
	script := func(code string) func(scene) { return func(s scene) { s.Eval(code) } }
	console := func(line string) func(scene) { return func(s scene) { s.Console(line) } }
	// lose drops Ann's datagrams of at least a size.
	lose := func(s scene, size int) {
		s.Net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
			return from == harness.Addr || len(datagram) < size
		}
	}
	// vanish has Ann crash when only the short ones of her last datagrams have arrived.
	vanish := func(sizes ...int) func(scene) {
		return func(s scene) {
			lose(s, 300)
			for _, size := range sizes {
				s.Do(s.ann.SendRPC(reliableID, payload(0, size)))
			}
			s.ann.Machine.Detach()
		}
	}
	for name, c := range map[string]struct {
		do            func(scene)
		cause, reason string
	}{
		"Kick":           {script("Kick(0)"), "kicked by the gamemode at ", "2"},
		"Ban":            {script("Ban(0)"), "banned", "2"},
		"BlockIpAddress": {script("BlockIpAddress('198.18.*.*', 1000)"), "the address was blocked", "2"},
		"kick":           {console("kick Ann"), "kicked by the test", "2"},
		"ban":            {console("ban Ann"), "banned", "2"},
		"banip":          {console("banip 198.18.*.*"), "banned", "2"},
		"exit":           {console("exit"), "the server is stopping", "1"},
		"a second join":  {func(s scene) { s.ann.Send(&protocol.ClientJoin{}) }, "joined twice", "2"},
		"silence":        {func(s scene) { lose(s, 0) }, "left a message unacknowledged for 10 s", "0"},
		"a gap":          {vanish(400, 4), "held back an ordered message for 10 s", "0"},
		"half a message": {vanish(600), "left a split message unfinished for 10 s", "0"},
		"a full queue": {func(s scene) { // at a rate that is no flood, over a link that is too slow for it
			s.Net.Conditions.Delay = 2 * time.Second
			s.Eval("setInterval(() => { for (let i = 0; i < 25; i++) SendClientMessage(0, -1, 'x'.repeat(140)); }, 100)")
			s.Net.Run(time.Minute)
		}, "could not keep up", "2"},
		"a flood": {func(s scene) {
			junk := raknet.Obfuscate(nil, make([]byte, 1400), harness.Addr.Port())
			for range 12 * time.Second / tick {
				for range 60 {
					s.ann.Machine.Send(harness.Addr, junk)
				}
				s.Net.Run(tick)
			}
		}, "flooded the server for 10s", "2"},
	} {
		t.Run(name, func(t *testing.T) {
			h := harness.New(t, echoScript+"OnPlayerDisconnect((id, reason) => Log('reason', reason));")
			c.do(scene{h, h.Join("Ann")})
			h.Net.Run(16 * time.Second)
			h.ExpectLogged(1, "player left", "name=Ann", c.cause)
			h.ExpectLogged(1, "reason "+c.reason)
		})
	}
}

func TestTheEndOfAClientThatNeverJoinedNamesItsCause(t *testing.T) {
	h := harness.New(t, "OnPlayerJoining(() => new Promise(() => {}));", func(s *harness.Setup) { s.Config.Script.JoinTimeout = 30 * time.Second })
	ann := h.Connect(client.Options{Name: "Ann"})
	h.Settle()
	h.Net.Tap = func(from, _ netip.AddrPort, _ []byte) bool { return from == harness.Addr }
	h.Net.Run(20 * time.Second)
	h.ExpectLogged(1, "client refused", ann.Machine.Addr().String(), "unacknowledged")
	if err := ann.Err(); !errors.Is(err, client.ErrClosed) && !errors.Is(err, client.ErrTimeout) {
		t.Errorf("Ann says: %v", err)
	}
}
