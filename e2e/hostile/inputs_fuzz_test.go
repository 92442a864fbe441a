package hostile

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

// These targets feed the parsers that only a whole server has. The harness fails them on a Go panic.

// FuzzJoin sends a first message, with the proof of its connection put in if proven is set.
func FuzzJoin(f *testing.F) {
	for _, m := range []protocol.Message{
		&protocol.ClientJoin{Version: 4057, Mod: 1, Name: "Bob", Serial: "3E9000", ClientVersion: "0.3.7+knight-rpc", Trailer: []byte("more")},
		&protocol.ClientJoin{Version: 4062, Mod: 1, Name: "[B]ob", Serial: "3E9", ClientVersion: "0.3.DL-R1"},
		&protocol.NPCJoin{Version: 4057, Mod: 1, Name: "Bob"},
	} {
		frame, _ := new(protocol.Codec).Parse(new(protocol.Codec).Encode(m, protocol.Dialect{}))
		f.Add(frame.Kind.ID, true, frame.Payload)
	}
	f.Fuzz(func(t *testing.T, id uint8, proven bool, payload []byte) {
		h := harness.New(t, `OnPlayerConnect((id) => { SendClientMessageToAll(-1, GetPlayerVersion(id) + gpci(id)); });`)
		witness := h.Join("Ann")
		peer := h.Dial(harness.PeerAddr(1), 0)
		payload = append([]byte{}, payload[:min(len(payload), 2000)]...)
		if proven && len(payload) > 5 && len(payload) >= 10+int(payload[5]) {
			binary.LittleEndian.PutUint32(payload[6+int(payload[5]):], peer.Conn().Token()^binary.LittleEndian.Uint32(payload))
		}
		peer.QueueRaw(protocol.AppendRPC(nil, id, payload, 8*len(payload)))
		h.Settle()
		harness.Equal(t, newOracle(t, witness.ID(), false).judge(witness.Frames()))
		for _, m := range harness.Received[protocol.ServerJoin](witness) {
			if strings.EqualFold(m.Name, "Ann") || m.IsNPC {
				t.Errorf("%+v got in", m)
			}
		}
	})
}

// FuzzConsole runs a line as the terminal, RCON and the admin page do.
func FuzzConsole(f *testing.F) {
	for _, line := range []string{
		"help ban", "say 5% ~k~", "kick 1", "ban Bob for 1d12h why", "banip 10.0.*.* for 5m", "banname Cid", "bans 10", "unban 10.0.0.0/16",
		"rpcs 200", "packets", "hostname a", "weather 3", "worldtime 7", "gravity 0.01", "password a", "varlist", "recordtraffic Bob 1", "own Bob 3 a b",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		h := harness.New(t, `ConsoleCommand("own", { who: "player", n: "float(0..9)", rest: "text?" }, () => {});`)
		witness := h.Join("Ann")
		h.Join("Bob")
		for _, answer := range h.Console(line) {
			if strings.ContainsFunc(answer, unicode.IsControl) {
				t.Errorf("the answer %q could steer a terminal", answer)
			}
		}
		harness.Equal(t, newOracle(t, witness.ID(), false).judge(witness.Frames()))
		harness.Must(t, h.AwaitStop(h.Stop)) // closes a recording
	})
}

// FuzzCommandArguments checks that a handler gets only what its spec allows.
func FuzzCommandArguments(f *testing.F) {
	f.Add("Ann 3 -2.5 RED word and the rest")
	f.Add("0 +9 1e3 blue")
	f.Fuzz(func(t *testing.T, arguments string) {
		h := harness.New(t, `
const spec = { who: "player", n: "int(1..9)", x: "float", side: ["red", "blue"], word: "word?", rest: "text?" };
Command("c", spec, (_, args) => {
  const { who, n, x, side, word = "w", rest = "r" } = args;
  const good = who === 0 && Number.isInteger(n) && n >= 1 && n <= 9 && Number.isFinite(Math.fround(x)) &&
    spec.side.includes(side) && /^[^ ]+$/.test(word) && !/[%\0-\x1f]|~k/i.test(word + " " + rest);
  if (!good) throw new Error(JSON.stringify(args));
});`)
		bot := h.JoinAs(client.Options{Name: "Ann"})
		bot.Send(&protocol.Command{Text: "/c " + arguments})
		harness.Equal(t, newOracle(t, bot.ID(), false).judge(bot.Frames()))
	})
}
