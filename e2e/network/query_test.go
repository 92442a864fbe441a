package network

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

func TestQueryBytes(t *testing.T) {
	h := harness.New(t, `SetGameModeText("Гонки");`, harness.Cyrillic, func(s *harness.Setup) {
		server := &s.Config.Server
		server.Name, server.Language, server.Password, server.MaxPlayers = "Замок", "ru", "x", 300
	})
	ask := func(request string) []string { return h.Query(harness.PeerAddr(1), request, 1) }
	harness.Equal(t, ask("c"), "\x00\x00")
	h.Net.Conditions.Delay = 10 * time.Millisecond
	ann := h.JoinAs(client.Options{Name: "Ann", Password: "x"})
	h.JoinAs(client.Options{Name: "Bobby", Password: "x"})
	h.Net.Conditions.Delay = time.Millisecond

	harness.Equal(t, ask("i"), "\x01\x02\x00\x2c\x01"+"\x05\x00\x00\x00\xc7\xe0\xec\xee\xea"+"\x05\x00\x00\x00\xc3\xee\xed\xea\xe8"+"\x02\x00\x00\x00ru")
	harness.Equal(t, ask("p\x01\x02\xfe\xff"), "\x01\x02\xfe\xff")
	harness.Equal(t, ask("d"), "\x02\x00"+"\x00\x03Ann\x00\x00\x00\x00\x14\x00\x00\x00"+"\x01\x05Bobby\x00\x00\x00\x00\x14\x00\x00\x00")
	harness.Equal(t, ask("c"), "\x02\x00"+"\x03Ann\x00\x00\x00\x00"+"\x05Bobby\x00\x00\x00\x00")
	ann.Close()
	h.Settle()
	harness.Equal(t, ask("c"), "\x01\x00\x05Bobby\x00\x00\x00\x00")

	for _, unanswered := range []string{"i\x00", "p\x01\x02\x03", "p\x01\x02\x03\x04\x05", "z", "x\x01\x00x\x04\x00exit"} {
		harness.Equal(t, ask(unanswered))
	}
}

func TestQueryRulesAreCountedAndSorted(t *testing.T) {
	body := harness.New(t, "").Query(harness.PeerAddr(1), "r", 1)[0]
	if !strings.Contains(body, "\x07mapname\x0bSan Andreas") || !strings.HasSuffix(body, "\x09worldtime\x0512:00") {
		t.Errorf("rules: %q", body)
	}
	rest, last := body[2:], ""
	cut := func() (text string) {
		text, rest = rest[1:1+rest[0]], rest[1+rest[0]:]
		return text
	}
	for range int(body[0]) | int(body[1])<<8 {
		name, _ := cut(), cut()
		if name <= last {
			t.Errorf("%q comes after %q", name, last)
		}
		last = name
	}
	if rest != "" {
		t.Errorf("%q follows the last rule", rest)
	}
}

func TestQueryBudgetOfAnAddress(t *testing.T) {
	h := harness.New(t, "")
	answered := func(from string) int { return len(h.Query(netip.MustParseAddrPort(from), "i", 50)) }
	got := []int{answered("203.0.113.1:1"), answered("203.0.113.1:2"), answered("203.0.113.2:1"), answered("127.0.0.1:1")}
	h.Net.Run(time.Second)
	harness.Equal(t, append(got, answered("203.0.113.1:1")), 20, 0, 20, 50, 20)
}

func TestQueryBudgetOfBytes(t *testing.T) {
	const budget = 6000
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Limits.QueryBytesPerSecond = budget })
	sent := 0
	for n := range byte(40) {
		for _, body := range h.Query(harness.PeerAddr(n), "r", 10) {
			sent += len(harness.QueryHeader) + 1 + len(body)
		}
	}
	// That took a fifth of a second.
	if sent < budget || sent > budget*6/5 {
		t.Errorf("%d bytes were sent on a budget of %d a second", sent, budget)
	}
	h.Join("Ann")
}

func TestQueryListsAtMostAHundred(t *testing.T) {
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Server.MaxPlayers = 200 })
	for i := range 100 {
		h.Connect(client.Options{Name: fmt.Sprintf("Player_%017d", i)})
	}
	h.Until("the joins", func() bool { return h.World.Players.Len() == 100 })
	sizes := func() (all []int) {
		for _, op := range []string{"c", "d"} {
			for _, body := range h.Query(harness.PeerAddr(1), op, 1) {
				all = append(all, len(body))
			}
		}
		return all
	}
	harness.Equal(t, sizes(), 2+100*29, 2+100*34)
	h.Join("OneMore")
	harness.Equal(t, sizes())
	if info := h.Query(harness.PeerAddr(1), "i", 1)[0]; info[1] != 101 {
		t.Errorf("info: %q", info)
	}
}
