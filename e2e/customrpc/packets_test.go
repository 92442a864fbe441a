package customrpc

import (
	"encoding/binary"
	"fmt"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func receivedPackets(b *harness.Bot) (lines []string) {
	for e := b.Poll(); e != nil; e = b.Poll() {
		if p, ok := e.(client.Packet); ok {
			lines = append(lines, fmt.Sprintf("%d %x", p.ID, p.Payload))
		}
	}
	return lines
}

func TestCustomPacketsHaveChainsAndFilters(t *testing.T) {
	h := harness.New(t, `
globalThis.heard = [];
for (const id of [94, 222, 244, 251, 255]) HandleCustomPacket(id, (p) => SendCustomPacket(p.playerid, id, p.payload));
HandlePacket(222, (p) => heard.push([p.id, p.bits, p.payload, p.reader.read_uint8(), p.reader.read_bit(), p.reader.read_bit(), p.reader.valid()]),
	{ filter: { bytes: [5] } });
HandlePacket(244, () => false, { direction: "outgoing", filter: { bytes: [9] } });`)
	bot := h.JoinAs(client.Options{Name: "Ann"})
	for _, id := range []uint8{94, 222, 244, 251, 255} {
		h.Do(bot.SendPacket(id, []byte{1}))
	}
	h.Do(bot.SendUnreliablePacket(251, nil))
	h.Do(bot.SendPacket(244, []byte{9}))
	harness.Equal(t, receivedPackets(bot), "94 01", "222 01", "244 01", "251 01", "255 01", "251 ")

	h.Do(bot.SendRaw([]byte{222, 5, 0xff}, 17))
	h.Do(bot.SendRaw([]byte{40, 1, 2, 3, 4, 222, 7}, 56)) // behind a timestamp
	h.Expect(`heard`, `[[222,9,"0580",5,true,false,false]]`)
	harness.Equal(t, receivedPackets(bot), "222 07")

	h.Expect(`[ListPacketHandlers(222).map((x) => x.plain), ListPacketHandlers().length, ListRPCHandlers(222)]`, `[[false,true],7,[]]`)
	h.Expect(`[RemoveCustomPacket(222), ClearPacketHandlers(244), GetPacketStats(244)]`, `[1,2,{"delivered":2,"sent":1,"dropped":{"vetoed":1}}]`)
	h.Save(``)
	h.Expect(`ListPacketHandlers()`, `[]`)

	h.ExpectThrow(`HandlePacket(207, () => {})`, "SA-MP's OnFootSync", "94-199 and 213-255")
	h.ExpectThrow(`SendCustomPacket(0, 20, [])`, "RakNet's RPC")
	h.ExpectThrow(`SendCustomPacket(0, 222, [], { secure: true })`, "never sealed")
	h.ExpectThrow(`HandleCustomPacket(222, () => {}, { secure: true })`, "never sealed")
}

func TestCustomPacketsCountApartFromRPCs(t *testing.T) {
	h := harness.New(t, `
globalThis.heard = [];
for (const handle of [HandleCustomPacket, HandleCustomRPC]) handle(222, () => {}, { rate_limit: 3, max_size: 1 });
HandleCustomPacket(100, () => {}, { client_mod: true });
OnPacketDropped((...args) => { heard.push(args.join(" ")) });
OnRPCDropped((...args) => { heard.push("rpc " + args.join(" ")) });`)
	bot := h.JoinAs(client.Options{Name: "Ann"})
	for range 5 {
		harness.Must(t, bot.SendPacket(222, nil))
		harness.Must(t, bot.SendRPC(222, nil))
	}
	h.Do(bot.SendPacket(222, []byte{1, 2}))
	h.Do(bot.SendPacket(100, nil))
	h.Expect(`heard.sort()`, `["0 100 client_mod 1","0 222 max_size 1","0 222 rate_limit 2","rpc 0 222 rate_limit 2"]`)
	h.ExpectLogged(1, "custom packet dropped", "packet=222", "max_size")

	_, err := bot.Hello(client.ModInfo{Name: "late"})
	h.Do(err)
	h.Do(bot.SendPacket(100, nil))
	h.Expect(`[GetPacketStats(222).delivered, GetRPCStats(222).delivered, GetPacketStats(100).delivered]`, `[3,3,1]`)
}

func TestJoinData(t *testing.T) {
	h := harness.New(t, ``)
	h.JoinAs(client.Options{Name: "Stock"})
	h.JoinAs(client.Options{Name: "Voice", JoinData: []byte{0xef, 0xbe, 0xad, 0xde, 11}})
	h.Expect(`[0, 1, 2].map(GetPlayerJoinData)`, `["","efbeadde0b",null]`)

	const proof = 0x11223344
	for trailer, want := range map[string]string{
		"": "", "\x44\x33": "4433", "\x04\x01\x00\x00": "04010000",
		string(binary.LittleEndian.AppendUint32(nil, proof)) + "\x44\x33\x22\x11": "44332211",
	} {
		join := protocol.ClientJoin{Proof: proof, Trailer: []byte(trailer)}
		if got := fmt.Sprintf("%x", join.ModData()); got != want {
			t.Errorf("the trailer %x gives %s, want %s", trailer, got, want)
		}
	}
}
