package client_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"knight/client"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// A record is a size, a way, an id and a payload. The way's low bit says packet or RPC, and the rest a pause.
const asRPC, asPacket = 0, 1

func appendRecord(script []byte, way, id byte, payload []byte) []byte {
	return append(append(script, byte(len(payload)), way, id), payload...)
}

func stockScript(messages ...protocol.Message) (script []byte) {
	var codec protocol.Codec
	for _, m := range messages {
		frame, _ := codec.Parse(codec.Encode(m, protocol.Dialect{}))
		way := byte(asPacket)
		if frame.Kind.RPC {
			way = asRPC
		}
		script = appendRecord(script, way+8, frame.Kind.ID, frame.Payload[:min(len(frame.Payload), 255)])
	}
	return script
}

func modScript(frames ...wire.Frame) (script []byte) {
	for _, f := range frames {
		script = appendRecord(script, asRPC, wire.RPC, wire.Append(nil, 0, f))
	}
	return script
}

// FuzzBotInPlay sends a run of messages to a bot that has spawned, and whose mod is in the
// middle of a call, a blob, a stream and a handshake, or is past that handshake.
func FuzzBotInPlay(f *testing.F) {
	var stock []protocol.Message
	for id := range 512 {
		if m := protocol.FromServer(protocol.Kind{RPC: id < 256, ID: uint8(id)}); m != nil && id != 40 && id != 130 {
			stock = append(stock, m)
		}
	}
	scene := []protocol.Message{&protocol.ServerJoin{}, &protocol.WorldPlayerAdd{}, &protocol.WorldVehicleAdd{Model: 411}, &protocol.CreateObject{}}
	for ; len(stock) > 0; stock = stock[min(8, len(stock)):] {
		f.Add(false, stockScript(append(scene, stock[:min(8, len(stock))]...)...))
	}
	for _, secured := range []bool{false, true} {
		data := []byte{1, 2}
		f.Add(secured, modScript(&wire.Offer{ID: 1, Name: "b", Size: 4}, &wire.Data{ID: 1, Bytes: data}, &wire.Data{ID: 1, Offset: 2, Bytes: data}, &wire.Withdraw{ID: 1}))
		f.Add(secured, modScript(&wire.Call{ID: 1, Name: "c"}, &wire.Result{ID: 1}, &wire.Failure{ID: 1}, &wire.Credit{ID: 2, Limit: 999}, &wire.Decline{ID: 2}))
		f.Add(secured, modScript(&wire.StreamBegin{Handle: 1, Type: "s"}, &wire.StreamData{Handle: 1, Sequence: 1}, &wire.StreamChange{Handle: 1}, &wire.StreamEnd{Handle: 1}, &wire.StreamRefusal{}))
		f.Add(secured, modScript(&wire.Commands{More: true, Commands: []wire.Command{{Name: "c"}}}, &wire.Mismatches{}, &wire.Refusal{}, &wire.Welcome{Name: "mod"}))
		f.Add(secured, modScript(&wire.SecureReply{Message: make([]byte, 96)}, &wire.SecureRefusal{}, &wire.SecureAccept{}, &wire.Sealed{Ciphertext: make([]byte, 24)}))
	}

	f.Fuzz(func(t *testing.T, secured bool, script []byte) {
		s := newMockServer(t)
		mod, session := startPlay(t, s, secured)
		for len(script) >= 3 {
			size, way, id := min(int(script[0]), len(script)-3), script[1], script[2]
			payload := script[3:][:size]
			script = script[3+size:]
			switch {
			case way%2 == asPacket:
				s.sendRaw(protocol.AppendPacket(nil, id, payload, 8*size))
			case secured && id == wire.RPC:
				sendSealed(s, session, payload)
			default:
				s.sendRPC(id, string(payload))
			}
			react(s.bot, mod)
			s.net.Run(time.Duration(way/2) * 4 * time.Millisecond)
			for s.conn.Pending() {
				s.conn.Next()
			}
		}
		// JSON has no NaN and no infinity.
		if _, err := json.Marshal(s.bot.View()); err != nil {
			t.Errorf("the view is %+v: %v", s.bot.View(), err)
		}
		s.bot.Close()
		if !s.net.RunUntil(time.Minute, func() bool { return s.bot.Err() != nil }) {
			t.Error("the bot cannot leave")
		}
	})
}

func startPlay(t *testing.T, s *mockServer, secured bool) (mod *client.Mod, session *seal.Session) {
	do := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
		s.net.Run(10 * time.Millisecond)
	}
	s.send(&protocol.InitGame{Player: 1})
	s.send(&protocol.SpawnResponse{Outcome: 2})
	mod, err := s.bot.Hello(client.ModInfo{Name: "mod"})
	do(err)
	s.sendRPC(wire.RPC, string(wire.Append(nil, 0, &wire.Welcome{Name: "mod"})))
	_, err = mod.StartCall("c", nil, time.Minute)
	do(err)
	_, err = mod.StartBlob("b", make([]byte, 3000), nil)
	do(err)
	do(mod.StartStream(0, "s", nil))
	key := keys.FromSecret(keys.Server, [keys.Size]byte{1: 1})
	do(mod.Secure(client.Credentials{ServerKey: key.Public[:]}))
	if !secured {
		return mod, nil
	}

	await := func(f wire.Frame) {
		for m, ok := s.conn.Next(); ok; m, ok = s.conn.Next() {
			frame, _ := new(protocol.Codec).Parse(m.Body, m.Bits)
			if frame.Kind.ID == wire.RPC && wire.Op(frame.Payload[0]) == f.Op() {
				do(wire.Decode(frame.Payload, f))
			}
		}
	}
	var open wire.SecureOpen
	var proof wire.SecureProof
	await(&open)
	responder, reply, err := seal.Reply(seal.Binding{Challenge: s.conn.Token(), Player: 1, Mod: "mod"}, key, open.Message, bytes.NewReader(key.Public[:]))
	do(err)
	s.sendRPC(wire.RPC, string(wire.Append(nil, 0, &wire.SecureReply{Message: reply})))
	await(&proof)
	session, _, _, err = responder.Check(proof.Message)
	do(err)
	sendSealed(s, session, wire.Append(nil, 0, &wire.SecureAccept{}))
	return mod, session
}

func sendSealed(s *mockServer, session *seal.Session, payload []byte) {
	var f wire.Sealed
	session.Seal(&f, seal.RPC{ID: wire.RPC, Payload: payload, Bits: 8 * len(payload)}, protocol.Ordered)
	s.sendRPC(wire.RPC, string(wire.Append(nil, 0, &f)))
}

// react uses what the bot has been told. Most of it may fail.
func react(bot *client.Bot, mod *client.Mod) {
	for e := bot.Poll(); e != nil; e = bot.Poll() {
		switch e := e.(type) {
		case client.BlobOffered:
			_ = mod.AcceptBlob(e.ID)
		case client.CallReceived:
			_ = mod.Answer(e.ID, e.Payload)
		case client.StreamBegan:
			_ = mod.WriteStream(e.Stream.Name, e.Stream.State)
		case client.Dialog:
			_ = bot.AnswerDialog(true, 0, "")
		}
	}
	view := bot.View()
	for _, p := range view.Players {
		_, _ = bot.MoveTo(p.Pos, 10), bot.Shoot(p.ID)
	}
	for _, v := range view.Vehicles {
		_ = bot.EnterVehicle(v.ID, 0)
	}
	_ = bot.SelectMenuRow(0)
}
