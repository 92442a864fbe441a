package operator

import (
	"strings"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func TestChatAndConsoleNameTheSamePlayer(t *testing.T) {
	h := harness.New(t, `globalThis.hit = [];
		Command("pay", { who: "player" }, (_, { who }) => void hit.push(who));
		ConsoleCommand("pay", { who: "player" }, (_, { who }) => void hit.push(who));`)
	ann := h.Join("Ann")
	h.Join("Bob")
	h.JoinAs(client.Options{Name: "001"})
	for _, word := range []string{"001", "1", "#1", "01"} {
		ann.Send(&protocol.Command{Text: "/pay " + word})
		h.Settle()
		h.Console("pay " + word)
	}
	h.Expect("hit", "[2,2,1,1,1,1]")
	harness.Equal(t, h.Console("kick 001"), "Kicked 001 (2).")
}

func TestAMistypedTimeBansNobody(t *testing.T) {
	h := harness.New(t, "")
	h.Join("Ann")
	for _, command := range []string{"ban Ann", "banname Ann", "banip 192.0.2.7"} {
		if got := strings.Join(h.Console(command+" for 7x cheating"), ""); !strings.Contains(got, "looks like a mistyped time") {
			t.Errorf("%s: %s", command, got)
		}
	}
	h.Expect("[ListBans().length, IsPlayerConnected(0)]", "[0,true]")
	harness.Equal(t, h.Console("worldtime 7:30pm"), `worldtime: "7:30pm" is not a time from 0:00 to 23:59`)
}

func TestTextThatTheCodepageLacks(t *testing.T) {
	h := harness.New(t, "SetGameModeText('Гонки');\nSetServerRule('mode', 'Łódź');\nSetServerRule('fine', 'Café?');")
	h.ExpectLogged(2, "the code page windows-1252 has no")
	h.ExpectLogged(1, "main.js:2", "SetServerRule", "windows-1250")
	for _, line := range []string{"hostname Мой", "mapname Мой", "password Мой", "rcon_password Мой"} {
		if got := strings.Join(h.Console(line), ""); !strings.Contains(got, "server.codepage") {
			t.Errorf("%s: %s", line, got)
		}
	}
	h.Expect(`["hostname", "password"].map((name) => GetConsoleVarAsString(name))`, `["Knight server",""]`)
}
