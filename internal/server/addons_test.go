package server_test

import (
	"fmt"
	"testing"

	"knight/addon"
	"knight/internal/dev/harness"
	"knight/internal/server"
	"knight/rpc"
)

func withHandlers(t *testing.T, script string, handlers ...addon.RPCHandler) *harness.Harness {
	addons, err := server.CheckAddons(addon.Set{RPCHandlers: handlers})
	harness.Must(t, err)
	return harness.New(t, script, func(s *harness.Setup) { s.Addons, s.Config.Server.MaxPlayers = addons, 1 })
}

func TestGoHandlersShareTheChainAndStay(t *testing.T) {
	const script = `HandleRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, [0xaa]), { priority: 1, filter: { bytes: "s" } });
		HandleRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, [0xbb]));`
	h := withHandlers(t, script, addon.RPCHandler{
		ID:        200,
		Fn:        func(send addon.Sender, p rpc.Packet) bool { return send.Reply(p, 201, p.Payload) == nil },
		Configure: func(o *rpc.Options) { o.MaxSize = 1 },
	})
	bot := h.Join("Ann")
	for _, change := range []func(){
		func() {}, h.Reload,
		func() { h.Expect("ClearRPCHandlers(200)", "2"); h.Reload() },
	} {
		change()
		bot.Forget()
		for _, payload := range []string{"s", "g", "too long"} {
			h.Do(bot.SendRPC(200, []byte(payload)))
		}
		harness.Equal(t, bot.Payloads(201), "aa", "67")
	}
}

func TestOutgoingGoHandlers(t *testing.T) {
	h := withHandlers(t, "", addon.RPCHandler{
		ID: 201,
		Fn: func(send addon.Sender, p rpc.Packet) bool {
			return send.Reply(p, 201, []byte{10 / p.Payload[0]}) != nil
		},
		Configure: func(o *rpc.Options) { o.Direction = rpc.Outgoing },
	})
	h.AllowErrors()
	bot := h.Join("Ann")
	h.Expect("SendCustomRPC(0, 201, [0]) + SendCustomRPC(0, 201, [2])", "0")
	harness.Equal(t, bot.Payloads(201), "05")
	harness.Contains(t, h.Log(), "a Go handler panicked", "divide by zero", "addons_test.go:")
}

func TestALateReplyReachesNobodyElse(t *testing.T) {
	var request rpc.Packet
	h := withHandlers(t, "", addon.RPCHandler{ID: 200, Fn: func(_ addon.Sender, p rpc.Packet) bool {
		request = p
		return true
	}})
	h.Do(h.Join("Ann").SendRPC(200, nil))
	h.Expect("Kick(0)", "true")
	h.Until("the slot to be free", func() bool { return h.Connections() == 0 })
	next, send := h.Join("Bob"), h.Sender()
	h.Do(send.Reply(request, 201, []byte{1}))
	h.Do(send.SendRPC(request.Peer.ID, 201, []byte{2}))
	h.Do(send.SendRPC(7, 201, []byte{3}))
	harness.Equal(t, next.Payloads(201), "02")
	harness.Contains(t, fmt.Sprint(send.SendRPC(0, 93, nil)), "93")
	harness.Contains(t, fmt.Sprint(send.SendRPC(0, 201, make([]byte, rpc.MaxPayload+1))), "the most is")
}
