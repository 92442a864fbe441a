package operator

import (
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func expectAnswer(t *testing.T, h *harness.Harness, line, want string) {
	t.Helper()
	if got := strings.Join(h.Console(line), "\n"); got != want {
		t.Errorf("%s\n got %s\nwant %s", line, got, want)
	}
}

func TestGamemodesConsoleCommands(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `
		globalThis.give = ConsoleCommand("Give", { to: "player", what: ["cash", "car"], "n?": "int(1..)" },
			(caller, args) => caller.print(caller.name, args), { description: "Hands it over.", aliases: "g" });
		ConsoleCommand("setpw", { text: "word" }, (_, { text }) => { throw new Error("bad " + text); }, { secret: true });`)
	h.AllowErrors()
	h.Join("Bot_One")
	expectAnswer(t, h, "G bot_one CAR 2", `the test {to: 0, what: "car", n: 2}`)
	expectAnswer(t, h, "give 0 cash 0", "n must be a whole number, at least 1.\nUsage: give <to> <cash|car> [n]")
	expectAnswer(t, h, "help g", "give <to> <cash|car> [n]   Hands it over.")
	harness.Contains(t, strings.Join(h.Console("help"), "\n"), "The commands of the gamemode and its scripts:\ngive ")
	expectAnswer(t, h, "setpw hunter2", "setpw: the gamemode failed; the log says why")
	h.ExpectLogged(1, "ERR", "bad ***")
	h.ExpectLogged(0, "hunter2")
	h.ExpectLogged(1, "console command", "the test", "G bot_one CAR 2")

	h.Console("banname Gone")
	for line, want := range map[string]string{
		"GI": "give", "give ": "Bot_One", "g 0 ca": "car cash", "give 0 car ": "", "kick b": "Bot_One", "kick 0 ": "",
		"help unb": "unban unbanip", "unban ": "Gone", "changem": "", "loadf": "loadfs", "nope ": "",
	} {
		if _, got := h.Operator.Console.Complete(line); strings.Join(got, " ") != want {
			t.Errorf("%q completes to %q", line, got)
		}
	}
	h.ExpectThrow(`ConsoleCommand("kick", {}, () => {})`, "kick is the server's own")
	h.ExpectThrow(`ConsoleCommand("g", {}, () => {})`, "declared at", "main.js:2")
	h.Eval("give.enabled = false")
	harness.Contains(t, h.Console("give 0 car")[0], "Unknown command")
	h.Save("")
	harness.Contains(t, h.Console("setpw x")[0], "Unknown command")
}

func TestGamemodeKeepsAWordThatTheServerKnowsToo(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `OnRconCommand((cmd) => cmd.startsWith("unban ") || cmd === "players");
		ConsoleCommand("bans", {}, (caller) => caller.print("mine"));`)
	expectAnswer(t, h, "unban Bot_One", "")
	h.ExpectLogged(1, "console command", "the test", "unban ...", "knight:unban")
	expectAnswer(t, h, "knight:unban Bot_One", "unban: no ban has the name Bot_One")
	expectAnswer(t, h, "bans", "mine")
	expectAnswer(t, h, "knight:bans", "No bans found.")
	expectAnswer(t, h, "players", "Nobody is connected.")
	expectAnswer(t, h, "maxplayers", "maxplayers = 100")
	harness.Contains(t, h.Console("changemode race")[0], "server.gamemode")
}

func TestConsoleListsRPCs(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `HandleCustomRPC(200, () => {}, { max_size: 1 });
		HandleCustomRPC(187, (rpc) => { SendCustomRPC(rpc.playerid, 201, []); }, { rate_limit: 5 });`)
	bot := h.Join("Bot_One")
	h.Do(bot.SendRPC(187, nil))
	h.Do(bot.SendRPC(200, []byte{1, 2}))
	h.Do(bot.SendRPC(210, nil))
	harness.Contains(t, strings.Join(h.Console("rpcs"), "\n"),
		"RPC 187: delivered 1, sent 0, dropped 0\n  1. main.js:2", "plain, incoming, max_size 4096, rate_limit 5, ran 1\n",
		"RPC 200: delivered 0, sent 0, dropped 1 (max_size 1)\n", "RPC 201: delivered 0, sent 1",
		"dropped 1 (unhandled 1)\n  no handler", "Free ids: 186, 188-199, 202-252")
	h.Eval(`HandleRPC(200, () => {}, { priority: 5, filter: { bytes: [1, 255], offset: 2 }, client_mod: true })`)
	chain := h.Console("rpcs 200")
	harness.Contains(t, chain[1], "1. ", "priority 5", "prefix 01ff, offset 2", "client_mod")
	harness.Contains(t, chain[2], "2. main.js:1", "plain")
	harness.Contains(t, h.Console("rpcs 25")[0], "stock RPC")
	expectAnswer(t, h, "packets", "Free ids: 94-199, 213-255")
}

func TestPasswordsThatAGamemodeLogsAreHidden(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `
		OnRconCommand(() => true);
		OnRconLoginAttempt((ip, password) => Log("tried", password));
		OnPlayerCommandText((_, text) => Log("typed", text));
		OnDialogResponse((_, id, button, item, text) => Log("answered", { text }));`, withRconPassword)
	bot := h.Join("Bot_One")
	h.Console("password hunter1")
	h.Console("hunter1")
	rcon(bot, "login hunter2")
	h.Do(bot.Say("/register hunter3 hunter3"))
	h.Do(bot.Say("/pay Bot_Two 5000"))
	for style, text := range map[string]string{"DIALOG_STYLE_PASSWORD": `hunter"4`, "DIALOG_STYLE_INPUT": "plain"} {
		h.Eval(`ShowPlayerDialog(0, 1, ` + style + `, "a", "b", "c", "")`)
		bot.Send(&protocol.DialogResponse{Dialog: 1, Button: 1, Item: -1, Text: text})
	}
	h.Net.Run(time.Minute)
	h.Eval(`Log("postgres://knight:hunter5@db/game", GetConsoleVarAsString("password"), "sesame 7")`)
	harness.Contains(t, h.Log(), "tried ***", "typed /register ***", "typed /pay Bot_Two 5000", `"plain"`, "postgres://knight:***@db/game *** ***")
	h.ExpectLogged(0, "hunter")
}
