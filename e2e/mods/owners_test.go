package mods

import (
	"testing"

	"knight/internal/dev/harness"
)

func TestUnloadingAScriptEndsOnlyItsOwnModTraffic(t *testing.T) {
	declare := func(name, id string) string {
		return `const name = "` + name + `";
DefineRPC(` + id + `, name, {});
DefineModStream(name);
system.once("stream", () => StartModStream(name));
HandleModCall(name, () => new Promise((answer) => { globalThis.answer = answer; }));
Command(name, {}, (playerid) => { CallMod(playerid, name).catch(console.log); SendBlob(playerid, name, [name.charCodeAt(0)]).catch(console.log); });`
	}
	r := newChannelRig(t, declare("mode", "210"))
	side := r.Load("side.js", declare("side", "211"))
	r.startCall("mode")
	r.startCall("side")
	r.Do(r.bot.Say("/mode"))
	r.Do(r.bot.Say("/side"))
	r.Expect(`GetModStreams().map((id) => GetModStream(id).type)`, `["mode","side"]`)
	both := r.Mods.Blobs.Memory()

	side.Unload()
	r.expectAnswer("reload: the gamemode was reloaded")
	r.Expect(`GetModStreams().map((id) => GetModStream(id).type)`, `["mode"]`)
	var names []string
	for _, m := range r.Mods.Messages.Current() {
		names = append(names, m.Name)
	}
	harness.Equal(t, names, "mode")
	if left := r.Mods.Blobs.Memory(); left == 0 || left >= both {
		t.Errorf("blobs hold %d bytes, and held %d with both scripts", left, both)
	}
	r.ExpectLogged(0, "ModError")
	r.Eval(`answer([7])`)
	r.expectAnswer("07")
}
