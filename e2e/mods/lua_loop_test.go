package mods

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

// TestLuaLoop goes from an empty folder to a mod at play, with nothing but the binary and LuaJIT.
func TestLuaLoop(t *testing.T) {
	needLuaJIT(t)
	t.Parallel()
	dir := t.TempDir()
	knightd.Run(t, dir, "init", "-mod", ".").ExpectExit(0, "knightd mod mod/wallet.lua")
	knightd.Run(t, dir, "test").ExpectExit(0, "a player buys with the mod")
	knightd.Run(t, dir, "mod", "absent.lua").ExpectExit(1, "there is no script absent.lua")

	// The module in knightd serves a script that has no copy of its own.
	harness.Must(t, os.RemoveAll(filepath.Join(dir, "mod/lib/knight")))
	harness.Must(t, os.WriteFile(filepath.Join(dir, "config.toml"), []byte("[server]\ngamemode = 'gamemodes/default'\n"), 0o666))
	cmd := exec.Command(knightd.Path(t, "knightd"), "mod", "mod/wallet.lua", "-server", "127.0.0.1:"+knightd.Serve(t, dir).Port())
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+t.TempDir()) // it is killed, and so cannot clean up
	keyboard, err := cmd.StdinPipe()
	harness.Must(t, err)
	mod := knightd.Exec(t, cmd)
	mod.Await(`chat: You have \$100`)
	fmt.Fprint(keyboard, "/buy pizza\r\n/buy pizza\n=1 + 1\n")
	mod.Await(`chat: You bought a pizza. You have \$20`)
	mod.Await(`server: You cannot afford a pizza`)
	mod.Await(`lua: 2`)

	script := filepath.Join(dir, "mod/wallet.lua")
	source, err := os.ReadFile(script)
	harness.Must(t, err)
	harness.Must(t, os.WriteFile(script, []byte("oops("), 0o666))
	mod.Await(`error: .*wallet.lua:1: `)
	harness.Must(t, os.WriteFile(script, []byte(strings.Replace(string(source), "You have", "You own", 1)), 0o666))
	mod.Await(`chat: You own \$20`)
}

const luaGamemode = `
const Note = DefineRPC(210, "Note", { text: "s", colour: "u8?" });
Note.handle((id, { text }) => Note.send(id, { text: text.toUpperCase() }));
HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload), { client_mod: true });
HandleBlob("up", async (id, offer) => SendClientMessage(id, -1, "got " + (await offer.accept()).length));
Command("hi", {}, (id) => { SendClientMessage(id, -1, "hello"); });`

const luaTypedMod = `
script_name("notes")
require "lib.moonloader"
local messages = require "messages"
mod = require("knight").new { name = "notes", messages = messages }
messages.Note.handle(mod, function(note) sampAddChatMessage(note.text, -1) end)
function main()
  sampRegisterChatCommand("note", function(text) messages.Note.send(mod, { text = text }) end)
  sampRegisterChatCommand("typo", function() messages.Note.send(mod, { text = "a", color = 1 }) end)
  wait(5000)
  print("later", getMoney and getMoney())
end`

const luaRawMod = "\ufeff" + `local events = require "lib.samp.events"
function events.onSendClientJoin(version, mod, name, proof, serial, client, proof2)
  return { version, mod, name, proof, serial, client .. "+knight-rpc", proof2 }
end
function onReceiveRpc(id, bs)
  if id == 201 then sampAddChatMessage(raknetBitStreamReadFloat(bs)) end
end
sampRegisterChatCommand("echo", function()
  local bs = raknetNewBitStream()
  raknetBitStreamWriteFloat(bs, 1.5)
  raknetSendRpc(200, bs)
end)`

const luaTests = `
test("typed", async ({ joinWithMod, sleep }) => {
  const game = await joinWithMod("typed.lua", { codepage: "windows-1251", setup: "setup.lua" });
  await game.type("/note привет");
  expect(await game.nextChat()).toBe("ПРИВЕТ");
  await game.type("/hi");
  await game.bot.nextMessage("hello");
  expect(game.eval("{ mod:ready(), { a = 0.5 } }")).toEqual([true, { a: 0.5 }]);
  expect(() => game.eval("nothing()")).toThrow("nothing");
  expect(game.log).toEqual([]);
  await sleep(5000);
  expect(game.log).toEqual(["later\t7"]);
  await game.reload();
  await game.type("/note again");
  expect(game.chat).toEqual(["ПРИВЕТ", "AGAIN"]);
  game.eval('mod:send_blob("up", ("x"):rep(2 ^ 21)) and nil');
  await game.bot.nextMessage("got 2097152", { timeout: (1000 * 2048) / (4 * 85) });
});
test("beside a secure mod", async ({ joinWithMod }) => {
  const typed = await joinWithMod("typed.lua", { identity: "ann" });
  await typed.type("/note x");
  await typed.nextChat("X");
  const raw = await joinWithMod("raw.lua", { identity: "bob", plainRPCs: [201] });
  await raw.type("/echo");
  await raw.nextChat("1.5");
});
test("raw", async ({ joinWithMod }) => {
  const game = await joinWithMod("raw.lua");
  await game.type("/echo");
  await game.nextChat("1.5");
});
test("misspelt", async ({ joinWithMod }) => (await joinWithMod("typed.lua")).type("/typo"));
test("missing", ({ joinWithMod }) => joinWithMod("absent.lua"));`

func TestLuaModsInTheTestRunner(t *testing.T) {
	needLuaJIT(t)
	dir := testfile.Folder(t, map[string]string{
		"main.js": luaGamemode, "main.test.js": project.TestImport + luaTests,
		"typed.lua": luaTypedMod, "raw.lua": strings.ReplaceAll(luaRawMod, "\n", "\r\n"), "setup.lua": "function getMoney() return 7 end",
	})
	knightd.Run(t, dir, "gen", "-lang", "lua", "-gamemode", dir).ExpectExit(0)
	out, _ := project.Test(t, testrunner.Options{Path: dir})
	for _, want := range []string{"3 passed", "2 failed", "Note.color is not a field; there are text, colour", "typed.lua:9", "there is no script"} {
		if !strings.Contains(out, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	t.Log(out)
}
