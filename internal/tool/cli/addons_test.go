package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"knight/addon"
	"knight/internal/dev/harness"
	"knight/internal/dev/testfile"
	"knight/rpc"
)

func TestSubcommandsKnowWhatAProgramAdds(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("KNIGHT_SCRIPT_TIMEOUT", "5s")
	p := Program{Version: "v9", Addons: addon.Set{
		Funcs: []addon.Func{{Name: "Twice(n)", Fn: func(_ context.Context, n int) int { return 2 * n }}},
		RPCHandlers: []addon.RPCHandler{{ID: 210, Fn: func(send addon.Sender, p rpc.Packet) bool {
			return send.Reply(p, 211, p.Payload) == nil
		}}},
	}}
	run := func(line string, parts ...string) {
		t.Helper()
		var out strings.Builder
		err := p.run(strings.Fields(line), &out)
		harness.Contains(t, fmt.Sprint(out.String(), err), parts...)
	}
	const declaration = "declare function Twice(n: number): Promise<number>;"
	run("version", "knightd v9 ")
	run("init .", "<nil>")
	harness.Contains(t, testfile.Read(t, "knight.d.ts"), declaration)
	harness.Must(t, os.Remove("knight.d.ts"))
	run("init -types .", "<nil>")
	harness.Contains(t, testfile.Read(t, "knight.d.ts"), declaration, "declare function Kick(")

	harness.Must(t, os.WriteFile("gamemodes/default/main.js", []byte(`
		DefineRPC(await Twice(100), "Echo", { n: "u8" }); HandleRPC(210, () => {});`), 0o600))
	harness.Must(t, os.WriteFile("gamemodes/default/main.test.js", []byte(`import { test, expect } from "knight:test";
		test("Go", async (t) => {
			const bot = await t.join({ name: "Ann" });
			expect(await Twice(4)).toBe(8);
			bot.sendRPC(210, [7]);
			expect((await bot.nextRPC(211))[0]).toBe(7);
		});`), 0o600))
	run("check", "HandleRPC at addons_test.go:", "1 handler never runs\n<nil>")
	run("gen -lang lua", "200 Echo", "<nil>")
	run("test", "1 passed", "<nil>")

	p.Addons.Funcs[0].Fn = 1
	run("version", `the Go function "Twice(n)": it must be a function, not int`)
}
