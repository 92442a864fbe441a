package operator

import (
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/testfile"
)

func withDataDir(dir string) harness.Option {
	return func(s *harness.Setup) { s.Config.Server.DataDir = dir }
}

func banFile(h *harness.Harness) string {
	return filepath.Join(h.World.Config.Server.DataDir, "bans.json")
}

// bannedAmong tries each address with a bot, and returns those that are banned.
func bannedAmong(t *testing.T, h *harness.Harness, addresses ...string) (refused []string) {
	t.Helper()
	for _, addr := range addresses {
		port := uint16(1024 + h.Net.Now().UnixMilli()/50%60000)
		bot := h.ConnectFrom(netip.AddrPortFrom(netip.MustParseAddr(addr), port), client.Options{Name: "Visitor"})
		if err := bot.Outcome(); errors.Is(err, client.ErrBanned) {
			refused = append(refused, addr)
		} else {
			harness.Must(t, err)
			h.Console("kick Visitor")
		}
	}
	return refused
}

func TestBansOutlastTheServer(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "not", "yet")
	h := harness.New(t, harness.NotesScript("OnPlayerDisconnect"), withDataDir(dir))
	first := h.Join("Bot_One")
	for _, name := range []string{"Bot_Two", "Bot_Three", "Bot_Four"} {
		h.Join(name)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the data folder was made before its first use")
	}
	h.Expect(`SendClientMessage(0, -1, "bye"); [BanEx(0, 'said "no"\n'), Ban(1), Ban(9)]`, "[true,true,false]")
	harness.Equal(t, h.Console("ban 2 too fast"), "Banned Bot_Three (2) at 198.18.0.3.")
	harness.Equal(t, h.Console("banip 198.*.0.4"), "Banned 198.*.0.4.")
	harness.Equal(t, first.Lines(), "bye")
	h.Expect("notes()", `"OnPlayerDisconnect 0 2; OnPlayerDisconnect 1 2; OnPlayerDisconnect 2 2; OnPlayerDisconnect 3 2"`)
	harness.Contains(t, testfile.ReadOrEmpty(banFile(h)), `"name": "Bot_One"`, `"reason": "said \"no\"\n"`, `"too fast"`, `"time": "`)
	harness.Equal(t, h.Console("unbanip 198.18.0.2"), "Unbanned 198.18.0.2.")
	harness.Contains(t, h.Console("unbanip 198.18.0.4")[0], "not on the list")

	for _, server := range []*harness.Harness{h, harness.New(t, "", withDataDir(dir))} {
		harness.Equal(t, bannedAmong(t, server, "198.18.0.1", "198.18.0.2", "198.18.0.3", "198.19.0.4"), "198.18.0.1", "198.18.0.3", "198.19.0.4")
	}
}

func TestBadBanFileStopsTheStart(t *testing.T) {
	t.Parallel()
	for text, cause := range map[string]string{`{"version": 3}`: "version 3", `{"version": 1, "bans": [`: "not valid JSON"} {
		dir := testfile.Folder(t, map[string]string{"bans.json": text})
		h, err := harness.Try(t, `SendRconCommand("banip 198.51.100.1")`, withDataDir(dir))
		if err == nil {
			t.Fatalf("the server started on %s", text)
		}
		h.ExpectLogged(1, "ERR", banFile(h), cause)
		harness.Equal(t, []string{testfile.ReadOrEmpty(banFile(h))}, text)
	}
}

func TestBanFileEditedByHand(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	h.AllowErrors()
	write := func(text string) { harness.Must(t, os.WriteFile(banFile(h), []byte(text), 0o600)) }
	write(`{"version": 1, "bans": [{"address": "198.51.100.1"}]}`)
	harness.Equal(t, h.Console("reloadbans"), "Bans on the list: 1.")

	const damaged = `{"version": 1, "bans": [{"address": "198.51.100.2"}`
	write(damaged)
	harness.Contains(t, h.Console("reloadbans")[0], "bans.json:1: not valid JSON", "stay as they were")
	h.Console("banip 198.51.100.3")
	h.ExpectLogged(1, "ERR", "cannot save the ban list")
	harness.Equal(t, []string{testfile.ReadOrEmpty(banFile(h))}, damaged)
	all := []string{"198.51.100.1", "198.51.100.2", "198.51.100.3"}
	harness.Equal(t, bannedAmong(t, h, all...), all[0], all[2])

	write(damaged + "]}")
	h.Net.Run(11 * time.Second)
	harness.Contains(t, testfile.ReadOrEmpty(banFile(h)), all[1:]...)
	harness.Equal(t, bannedAmong(t, h, all...), all[1:]...)
}

func TestBansAreSavedBeforeTheExit(t *testing.T) {
	t.Parallel()
	for _, repaired := range []bool{true, false} {
		dir, exited := filepath.Join(t.TempDir(), "data"), false
		h := harness.New(t, `system.stop(() => SendRconCommand("banip 198.51.100.2"));`, withDataDir(dir),
			func(s *harness.Setup) { s.Exit = func() { exited = true } })
		h.AllowErrors()
		harness.Must(t, os.WriteFile(dir, nil, 0o600)) // in the folder's way
		h.Console("banip 198.51.100.1")
		h.ExpectLogged(1, "cannot save the ban list")
		if repaired {
			harness.Must(t, os.Remove(dir))
		}
		h.Console("exit")
		h.Until("the exit", func() bool { return exited })
		if repaired {
			harness.Contains(t, testfile.ReadOrEmpty(banFile(h)), "198.51.100.1", "198.51.100.2")
		} else {
			h.ExpectLogged(2, "ban list is lost", "198.51.100.")
		}
	}
}

func TestBlocks(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	h.Join("Bot_One")
	h.Eval(`BlockIpAddress("198.18.*.*", 5000); BlockIpAddress("198.51.100.1", 0)`)
	h.Expect("GetPlayers()", "[]")
	all := []string{"198.18.9.9", "198.51.100.1", "198.51.100.2"}
	harness.Equal(t, bannedAmong(t, h, all...), all[:2]...)
	h.Net.Run(5 * time.Second)
	harness.Equal(t, bannedAmong(t, h, all...), all[1])
	h.Expect(`[UnBlockIpAddress("198.51.100.1"), UnBlockIpAddress("198.51.100.1"), UnBlockIpAddress("198.18.*.*")]`, "[true,false,false]")
	harness.Equal(t, bannedAmong(t, h, all...))
	harness.Equal(t, []string{testfile.ReadOrEmpty(banFile(h))}, "")

	h.ExpectThrow(`BlockIpAddress("198.18", 1)`, "BlockIpAddress", "ipAddress")
	h.ExpectThrow("for (let i = 0; i <= 10000; i++) BlockIpAddress(`198.19.${i >> 8}.${i & 255}`, 1000)", "10000 addresses")
	h.Net.Run(time.Second)
	h.Expect(`BlockIpAddress("198.51.100.1", 1), UnBlockIpAddress("198.51.100.1")`, "true")
}
