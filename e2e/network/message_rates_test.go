package network

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func TestEachKindOfRPCHasARate(t *testing.T) {
	for _, c := range []struct {
		connectionRate int
		want           string
		warnings       []string
	}{
		{500, "[[300,1],300,200]", []string{"SERVER: Too many commands. Some were ignored."}},
		{1000, "[[400,1],400,0]", nil},
		{0, "[[400,1],400,0]", nil},
	} {
		h := harness.New(t, `globalThis.commands = [0, 0]; globalThis.clicks = 0;
OnPlayerCommandText((id) => { commands[id]++; return true; });
OnPlayerClickMap(() => { clicks++; });`, func(s *harness.Setup) { s.Config.Limits.MessagesPerSecond = c.connectionRate })
		ann, bob := h.Join("Ann"), h.Join("Bob")
		ann.Forget()
		players := h.World.Players
		// Past the transport, so that all of them arrive in one instant.
		h.Machine.Post(func() {
			for range 400 {
				players.Dispatch(players.Get(0), protocol.Frame{Kind: new(protocol.Command).Kind(), Payload: []byte("\x02\x00\x00\x00/a"), Bits: 48})
				players.Dispatch(players.Get(0), protocol.Frame{Kind: new(protocol.ClickMap).Kind(), Payload: make([]byte, 12), Bits: 96})
			}
		})
		bob.Send(&protocol.Command{Text: "/a"})
		h.Net.Run(time.Second)
		h.Expect(`[commands, clicks, GetRejectedMessages().too_often]`, c.want)
		harness.Equal(t, ann.Lines(), c.warnings...)
		ann.Send(&protocol.Command{Text: "/a"})
		h.Expect(`commands[0] % 100`, "1")
	}
}
