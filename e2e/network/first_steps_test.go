package network

import (
	"strings"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestClassSelectionAndSpawn(t *testing.T) {
	h := harness.New(t, `
		globalThis.spawns = [];
		AddPlayerClass(7, 1, 2, 3, 90);
		AddPlayerClass(105, 4, 5, 6, 180, 24, 50);
		OnPlayerSpawn((id) => { spawns.push(id); });`)
	h.Join("Ann").Send(&protocol.Spawn{})
	h.Expect(`spawns`, `[]`)

	bob := h.Join("Bob")
	if count := harness.Received[protocol.InitGame](bob)[0].ClassCount; count != 2 {
		t.Errorf("the client was told of %d classes", count)
	}
	bob.Forget()
	h.Do(bob.Spawn(1))
	class := harness.Received[protocol.ClassResponse](bob)[0]
	if class.Skin != 105 || class.Pos != (geom.Vec3{X: 4, Y: 5, Z: 6}) || class.Angle != 180 || class.Weapons[0] != 24 || class.Ammo[0] != 50 {
		t.Errorf("class 1 is %+v", class)
	}
	harness.Equal(t, harness.Events[client.Spawned](bob), client.Spawned{})
	bob.Send(&protocol.Spawn{})
	h.Expect(`spawns`, `[1]`)
}

func TestTextIsConvertedAndPayloadsAreNot(t *testing.T) {
	const hello = "\xcf\xf0\xe8\xe2\xe5\xf2" // Привет
	h := harness.New(t, harness.EchoScript+`
		globalThis.heard = [];
		OnPlayerText((id, text) => { heard.push(text); });
		OnPlayerCommandText((id, text) => { heard.push(text); SendClientMessage(id, 0x11223344, "Да"); return true; });`, harness.Cyrillic)
	p := h.Dial(harness.PeerAddr(1), 0)
	p.Send(p.JoinMessage("Ann"))
	send := func(id uint8, payload string) {
		p.QueueRaw(protocol.AppendRPC(nil, id, []byte(payload), 8*len(payload)))
		h.Settle()
	}
	send(101, "\x06"+hello)
	send(50, "\x07\x00\x00\x00/"+hello)
	send(200, hello+"Привет%\x00\x98")

	h.Expect(`heard`, `["Привет","/Привет"]`)
	harness.Equal(t, p.Payloads(101), []byte("\x00\x00\x06"+hello))
	harness.Equal(t, p.Payloads(93), []byte("\x44\x33\x22\x11\x02\x00\x00\x00\xc4\xe0"))
	harness.Equal(t, p.Payloads(201), []byte(hello+"Привет%\x00\x98"))
}

func TestFirstStepsLongLines(t *testing.T) {
	h := harness.New(t, "", harness.Cyrillic)
	ann := h.JoinAs(client.Options{Name: "Ann", Codepage: "windows-1251"})
	h.Eval(`SendClientMessage(0, -1, "я".repeat(300))`)
	harness.Equal(t, ann.Lines(), strings.Repeat("я", 144), strings.Repeat("я", 144), strings.Repeat("я", 12))

	longest := strings.Repeat("я", 128)
	h.Do(ann.Say(longest))
	if ann.Say(longest+"я") == nil {
		t.Error("the bot typed more than a chat box takes")
	}
	// Other clients send longer lines, and the server takes them.
	h.Do(ann.SendRPC(101, []byte("\x81"+strings.Repeat("a", 129))))
	harness.Equal(t, harness.Events[client.Chat](ann), client.Chat{Player: 0, Text: longest}, client.Chat{Player: 0, Text: strings.Repeat("a", 129)})
}
