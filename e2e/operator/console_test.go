package operator

import (
	"errors"
	"net/netip"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
	"knight/internal/samp/protocol"
)

func withRconPassword(s *harness.Setup) { s.Config.Rcon.Password = "sesame 7" }

func rcon(b *harness.Bot, text string) []string {
	b.Forget()
	b.Send(&protocol.RconCommand{Text: text})
	return b.Lines()
}

func askQuery(t *testing.T, h *harness.Harness, op string) string {
	t.Helper()
	h.Net.Run(time.Second)
	return h.Query(netip.MustParseAddrPort("198.51.100.200:1"), op, 1)[0]
}

func TestConsoleAnswers(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `OnRconCommand((cmd) => cmd === "mine a  b");`)
	harness.Equal(t, h.Console("players"), "Nobody is connected.")
	bot := h.Join("Bot_One")
	for line, want := range map[string]string{
		"  ECHO\t100%s  sure ":    "100%s  sure",
		"":                        "",
		"mine a  b":               "",
		"mine":                    "Unknown command. Type help for a list.",
		"playrs":                  "Unknown command. Did you mean players?",
		"exit now":                "Usage: exit",
		"kick":                    "Usage: kick PLAYER",
		"kick 7":                  "kick: no player has the id 7",
		"ban Bot":                 `ban: no player is named "Bot"; it is part of Bot_One (0)`,
		"say":                     "Usage: say TEXT",
		"help kick":               "kick PLAYER                Disconnects a player, given by id or name.",
		"help nope":               `help: there is no command "nope"`,
		"weather":                 "weather = 10",
		"weather 256":             `weather: "256" is not a whole number from 0 to 255`,
		"gravity NaN":             `gravity: "NaN" is not a number from -50 to 50`,
		"worldtime 24":            `worldtime: "24" is not an hour from 0 to 23`,
		strings.Repeat("x", 1025): "A command may have 1024 bytes at most.",
	} {
		if got := strings.Join(h.Console(line), "\n"); got != want {
			t.Errorf("%.20s: got %q, want %q", line, got, want)
		}
	}
	harness.Contains(t, strings.Join(h.Console("cmdlist"), "\n"), "gmx ", "unbanip ADDRESS", "rcon_password")
	harness.Contains(t, h.Console("players")[1], "0    Bot_One", "198.18.0.1")

	h.Console("say hello")
	harness.Equal(t, harness.Received[protocol.ClientMessage](bot), protocol.ClientMessage{Colour: 0x2587CEAA, Text: "* Admin: hello"})
	harness.Equal(t, h.Console("kick bot_one"), "Kicked Bot_One (0).")
	h.ExpectLogged(1, "player left", "kicked by the test")
	h.ExpectLogged(1, "console command", "the test", "kick bot_one")
	h.Expect(`[SendRconCommand("echo hi there"), SendRconCommand("mine a  b"), SendRconCommand("kick 0")]`, "[true,true,false]")
	h.ExpectLogged(1, "console command", "the gamemode at", "echo hi there")
	h.ExpectLogged(2, "hi there")
}

func TestConsoleChangesWhatBrowsersAndClientsSee(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	bot := h.Join("Bot_One")
	for _, line := range []string{
		"hostname New name", "gamemodetext Race", "language Welsh", "mapname Desert", "weburl knight.example",
		"weather 3", "worldtime 7:00", "gravity 0.5", "password hunter2", "rcon_password hunter3", "pasword hunter4",
	} {
		h.Console(line)
	}
	harness.Contains(t, askQuery(t, h, "i"), "\x01\x01\x00\x64\x00\x08\x00\x00\x00New name\x04\x00\x00\x00Race\x05\x00\x00\x00Welsh")
	harness.Contains(t, askQuery(t, h, "r"), "mapname\x06Desert", "weather\x013", "weburl\x0eknight.example", "worldtime\x0507:00")
	harness.Equal(t, harness.Received[protocol.SetWeather](bot), protocol.SetWeather{Weather: 3})
	harness.Equal(t, harness.Received[protocol.SetWorldTime](bot), protocol.SetWorldTime{Hour: 7})
	harness.Equal(t, harness.Received[protocol.SetGravity](bot), protocol.SetGravity{Gravity: 0.5})

	if err := h.Connect(client.Options{Name: "Bot_Two"}).Outcome(); !errors.Is(err, client.ErrPassword) {
		t.Errorf("without the password: %v", err)
	}
	late := h.JoinAs(client.Options{Name: "Bot_Two", Password: "hunter2"})
	harness.Equal(t, []string{harness.Received[protocol.InitGame](late)[0].Hostname}, "New name")

	shown := strings.Join(append(h.Console("varlist"), h.Console("password")...), "\n")
	harness.Contains(t, shown, "hostname = New name", "rcon = true", "password is set.")
	if strings.Contains(shown+h.Log(), "hunter") {
		t.Errorf("a password was shown:\n%s", shown)
	}
	h.Console("password 0")
	h.Join("Bot_Three")
}

func TestExitWaitsForTheRunningHandler(t *testing.T) {
	t.Parallel()
	exits := 0
	h := harness.New(t, `OnPlayerDisconnect(() => Log("the player left")); system.stop(() => Log("the end"));`,
		func(s *harness.Setup) { s.Exit = func() { exits++ } })
	bot := h.Join("Bot_One")
	h.Expect(`SendRconCommand("exit"), GetPlayers()`, "[0]")
	h.Until("the exit", func() bool { return exits == 1 && bot.Err() != nil })
	h.ExpectLogged(1, "the player left")
	h.ExpectLogged(1, "the end")
}

// The other tests that start knightd show that it outlives the end of its input.
func TestConsoleOnStandardInput(t *testing.T) {
	t.Parallel()
	cmd := knightd.ServerCommand(knightd.Path(t, "knightd"), t.TempDir())
	cmd.Stdin = strings.NewReader(strings.Repeat("x", 5000) + "\nplayers\r\nbanip 198.51.100.9\nexit\n")
	knightd.Exec(t, cmd).ExpectExit(0, "1024 bytes at most", "Nobody is connected.", "stopping")
	harness.Contains(t, testfile.ReadOrEmpty(filepath.Join(cmd.Dir, "data", "bans.json")), "198.51.100.9")
}

func TestRconLogin(t *testing.T) {
	t.Parallel()
	h := harness.New(t, harness.NotesScript("OnRconLoginAttempt"), withRconPassword)
	bot, other := h.Join("Bot_One"), h.Join("Bot_Two")
	harness.Equal(t, rcon(bot, "kick 1"), "SERVER: Log in first, with /rcon login PASSWORD.")
	harness.Equal(t, rcon(bot, "login sesame"), "SERVER: Bad admin password.")
	harness.Equal(t, rcon(bot, "login \x1bsesame 7"))
	h.Expect("IsPlayerAdmin(0)", "false")
	harness.Equal(t, rcon(bot, "login sesame 7\x00\x00"), "SERVER: You are logged in as admin.")
	harness.Equal(t, rcon(bot, "login sesame 7"), "SERVER: You are logged in already.")
	h.Expect("notes()", `"OnRconLoginAttempt 198.18.0.1 sesame 0; OnRconLoginAttempt 198.18.0.1 sesame 7 1"`)
	h.Expect("[0, 1, 2].map(IsPlayerAdmin)", "[true,false,false]")
	harness.Equal(t, rcon(bot, "echo for me"), "for me")
	harness.Equal(t, other.Lines())
	h.ExpectLogged(1, "console command", "Bot_One (player 0, 198.18.0.1)", "echo for me")
	h.ExpectLogged(0, "sesame")

	for _, allowed := range []string{"false", "true"} {
		h.Eval("AllowAdminTeleport(" + allowed + ")")
		bot.Send(&protocol.ClickMap{})
		other.Send(&protocol.ClickMap{})
	}
	harness.Equal(t, harness.Received[protocol.SetPlayerPosFindZ](bot), protocol.SetPlayerPosFindZ{})
	harness.Equal(t, harness.Received[protocol.SetPlayerPosFindZ](other))

	h.Console("rcon_password another")
	h.Expect("IsPlayerAdmin(0)", "false")
	h.Console("rcon_password 0")
	harness.Equal(t, rcon(bot, "login "), "SERVER: RCON is turned off.")
	h.Expect("IsPlayerAdmin(0)", "false")
	h.Expect("GetRejectedMessages()", `{"malformed":0,"not_finite":0,"out_of_range":1,"no_such_entity":0,"not_allowed":2,"too_often":0,"intercepted":0}`)
}

func TestRconLoginEndsWithTheSession(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "", withRconPassword, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 })
	h.Do(h.Join("Bot_One").Say("/rcon login sesame 7"))
	h.Expect("[IsPlayerAdmin(0), Kick(0)]", "[true,true]")
	h.Join("Bot_Two")
	h.Expect("[IsPlayerConnected(0), IsPlayerAdmin(0)]", "[true,false]")
}

func TestRconTriesAreCountedByAddress(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "", withRconPassword)
	first := h.Join("Bot_One")
	for range 5 {
		harness.Equal(t, rcon(first, "login guess"), "SERVER: Bad admin password.")
	}
	again := h.ConnectFrom(netip.MustParseAddrPort("198.18.0.1:50001"), client.Options{Name: "Bot_Two"})
	harness.Must(t, again.Outcome())
	harness.Equal(t, rcon(again, "login sesame 7"), "SERVER: Too many wrong passwords. Try again in a minute.")
	harness.Equal(t, rcon(h.Join("Bot_Three"), "login sesame 7"), "SERVER: You are logged in as admin.")
	h.Net.Run(time.Minute)
	harness.Equal(t, rcon(again, "login sesame 7"), "SERVER: You are logged in as admin.")
}

func TestConsoleKeepsSecretsAndForgedLinesOutOfTheLog(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	h.Expect(`["password=sesame", "rcon_password:sesame 7", 'password"sesame"', "login sesame", "sesame"].map((line) => SendRconCommand(line))`,
		"[false,false,false,false,false]")
	h.ExpectLogged(5, "console command", "the gamemode at", "(unknown)")
	h.ExpectLogged(0, "sesame")

	h.Expect(`["echo hi\nRCON login", "hostname a\0b", "echo fine\r\n"].map((line) => SendRconCommand(line))`, "[false,false,true]")
	h.ExpectLogged(2, "A command is one line")
	h.ExpectLogged(0, "RCON login")
}
