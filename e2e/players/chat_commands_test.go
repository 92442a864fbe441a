package players

import (
	"regexp"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

const echoCommands = `globalThis.echo = (id, args) => SendClientMessage(id, -1, JSON.stringify(args));`

func TestCommandArguments(t *testing.T) {
	h := harness.New(t, echoCommands+`
		Command("Give", { to: "player", amount: "int(1..)", note: "text?" }, echo, { aliases: ["/Pay"] });
		Command("set", { f: "float(0..0.5)", i: "int(..5)?", w: "word?", "c?": ["Red", "blue"] }, echo);
		Command("none", {}, echo);`)
	ann := h.Join("Bot_One")
	h.Join("Bot_Ones")
	h.Join("Agent7")
	const give, set = "Usage: /give <to> <amount> [note]", "Usage: /set <f> [i] [w] [Red|blue]"
	for _, c := range [][]string{
		{"/give 1 5", `{"to":1,"amount":5}`},
		{"/PAY  bot_one  +5  two  words ", `{"to":0,"amount":5,"note":"two  words"}`},
		{"/give Bot_Ones 1", `{"to":1,"amount":1}`},
		{"/give gent 1", `{"to":2,"amount":1}`},
		{"/give Bot 1", "Several players match: Bot_One (0), Bot_Ones (1).", give},
		{"/give 7 1", "No player has that id.", give},
		{"/give ~r~ 1", "No player has that name.", give},
		{"/give 0", give},
		{"/give 0 0", "amount must be a whole number, at least 1.", give},
		{"/give 0 1.5", "amount must be a whole number, at least 1.", give},
		{"/give 0 1e3", "amount must be a whole number, at least 1.", give},
		{"/give 0 2147483648", "amount must be a whole number from 1 to 2147483647.", give},
		{"/set .5 -9 a RED", `{"f":0.5,"i":-9,"w":"a","c":"Red"}`},
		{"/set NaN", "f must be a number from 0 to 0.5.", set},
		{"/set 0 6", "i must be a whole number, at most 5.", set},
		{"/set 0 0 a green", "c must be one of: Red, blue.", set},
		{"/none", "{}"},
		{"/none more", "Usage: /none"},
		{"/non", "SERVER: Unknown command."},
	} {
		ann.ExpectReply(c[0], c[1:]...)
	}
}

func TestCommandDeclarationsAreChecked(t *testing.T) {
	_, err := harness.Try(t, "Command('a', {}, () => {}, { aliases: ['b'] });\nCommand('B', {}, () => {});")
	if err == nil || !regexp.MustCompile(`/b is taken twice: by /a at main.js:1.*by /b at main.js:2`).MatchString(err.Error()) {
		t.Errorf("a clash gave %v", err)
	}
	h := harness.New(t, echoCommands)
	for spec, want := range map[string]string{
		`{ n: "flaot" }`:           "did you mean float",
		`{ n: "int(5..1)" }`:       "bad range",
		`{ n: "int(0.5..)" }`:      "bad range",
		`{ n: "word(1..2)" }`:      "only int and float",
		`{ n: [] }`:                "no choices",
		`{ n: ["a b"] }`:           "one word",
		`{ n: ["a", "A"] }`:        "twice",
		`{ 1: "int" }`:             "starts with a letter",
		`{ a: "text", b: "int?" }`: "rest of the line",
		`{ a: "int?", b: "int" }`:  "must be too",
		`echo`:                     "{} for no arguments",
	} {
		h.ExpectThrow(`Command("x", `+spec+`, echo)`, "Command", want)
	}
	h.ExpectThrow(`Command("x y", {}, echo)`, "one word")
	h.Expect(`ListCommands()`, "[]")
}

func TestCommandOrderAndHandle(t *testing.T) {
	h := harness.New(t, echoCommands+`
		globalThis.handle = Command("a", { w: "word" }, echo);
		OnPlayerCommandText((id, text) => text === "/a mine");`)
	ann := h.Join("Ann")
	ann.ExpectReply("/a mine")
	h.Eval(`handle.enabled = false`)
	ann.ExpectReply("/a b", "SERVER: Unknown command.")
	h.Eval(`handle.enabled = true`)
	ann.ExpectReply("/a b", `{"w":"b"}`)
	h.Expect(`[handle.remove(), Command("a", {}, echo).enabled, handle.remove()]`, "[true,true,false]")
	ann.ExpectReply("/a", "{}")
}

func TestCommandAllowAndHelp(t *testing.T) {
	h := harness.New(t, echoCommands+`
		Command("kick", { who: "player" }, echo, { allow: (id) => id === 0, description: "Remove a player", aliases: ["k"] });
		Command("dance", {}, echo);`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	ann.ExpectReply("/k 1", `{"who":1}`)
	bob.ExpectReply("/k", "You may not use /kick.")
	ann.ExpectReply("/help", "Commands:", "/dance", "/kick <who> - Remove a player")
	bob.ExpectReply("/HELP", "Commands:", "/dance")
	ann.ExpectReply("/help /k", "/kick <who> - Remove a player", "Also: /k")
	bob.ExpectReply("/help kick", "There is no such command. /help lists them.")
	h.Expect(`[ListCommands()[1], ListCommands(1).length, ListCommands(9).length]`,
		`[{"name":"kick","aliases":["k"],"description":"Remove a player","usage":"/kick <who>"},1,0]`)
	h.Eval(`for (let i = 0; i < 9; i++) Command("z" + i, {}, echo)`)
	bob.ExpectReply("/help 99", "Commands, page 2 of 2 (/help <page>):", "/z8")
	h.Eval(`Command("help", {}, echo)`)
	bob.ExpectReply("/help", "{}")

	h.AllowErrors()
	h.Eval(`Command("p", {}, echo, { allow: async () => true }); Command("t", {}, echo, { allow() { throw new Error("oops"); } });
		Command("u", {}, echo, { allow() {} })`)
	for _, name := range []string{"/p", "/t", "/u"} {
		ann.ExpectReply(name, "You may not use "+name+".")
	}
	h.ExpectLogged(1, " ERR ", "allow returned a promise")
	h.ExpectLogged(1, " ERR ", "oops")
}

func TestAFailedCommandTellsItsPlayer(t *testing.T) {
	h := harness.New(t, `
		const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
		Command("now", {}, () => { throw new Error("secret one") }, { aliases: ["n"] });
		Command("soon", {}, async () => { await sleep(5); throw new Error("secret two") });
		Command("late", {}, async () => { await sleep(5000); throw new Error("secret three") });
		Command("fine", {}, async () => { await Promise.reject(1).catch(() => {}) });`)
	h.AllowErrors()
	ann := h.Join("Ann")
	ann.ExpectReply("/n", "/now failed because of an error on the server.")
	ann.ExpectReply("/soon", "/soon failed because of an error on the server.")
	ann.ExpectReply("/fine")
	ann.ExpectReply("/late")
	ann.Close()
	h.Settle()
	bob := h.Join("Bob") // who gets her id
	h.Net.Run(5 * time.Second)
	harness.Equal(t, harness.Received[protocol.ClientMessage](bob))
	for _, text := range []string{"secret one", "secret two", "secret three"} {
		h.ExpectLogged(1, " ERR ", text)
	}
}

func TestCommandCooldown(t *testing.T) {
	h := harness.New(t, echoCommands+`Command("heal", { n: "int" }, echo, { cooldown_ms: 65000, aliases: ["h"] });`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	ann.ExpectReply("/heal", "Usage: /heal <n>")
	ann.ExpectReply("/heal 1", `{"n":1}`)
	ann.ExpectReply("/h 1", "Wait 1m5s before you use /heal again.")
	bob.ExpectReply("/heal 1", `{"n":1}`)
	h.Reload()
	h.Net.Run(62 * time.Second)
	ann.ExpectReply("/heal 1", "Wait 3s before you use /heal again.")
	h.Net.Run(3 * time.Second)
	ann.ExpectReply("/heal 2", `{"n":2}`)
}
