package mods

import (
	"testing"

	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

const togetherGamemode = `
const Kit = DefineRPC(211, "Kit", { n: "u32" }, { version: 2 });
Kit.addVersion(1, { n: "u8" }, { up: (old) => old, down: (msg) => msg });
Kit.handle((id, msg, rpc) => Kit.send(id, { n: msg.n + rpc.identity.length }, { secure: true }), { secure: true });
HandleModCall("who", (id, _, call) => RPCPack("s", call.mod + ":" + call.identity), { secure: true });
HandleModCall("never", () => new Promise(() => {}));
HandleModCall("ask", (id) => CallMod(id, "fps", [], { secure: true }));
HandleBlob("mirror", async (id, offer) => SendBlob(id, "back", await offer.accept(), { mod: offer.mod }));
DefineModStream("drone");
Command("restart", {}, () => { GameModeExit(); });`

const togetherTest = `
const Old = DefineRPC(211, "Kit", { n: "u8" });
test("an old secure mod beside a plain one", async ({ join, network, reload, sleep, until }) => {
  const ann = await join(), bob = await join();
  network({ loss: 0.2, duplicate: 0.2, delay: 20, jitter: 30 });
  const hud = await ann.hello({ name: "hud" });
  const inv = await ann.hello({ name: "inv", definitions: [Old] });
  await inv.secure({ identity: "ann" });
  inv.handleCall("fps", () => [60]);
  const eye = await bob.hello({ name: "eye" });
  await eye.streams.watch("drone");

  const useAll = async (id) => {
    ann.send(Old, { n: 4 });
    expect(await ann.next(Old)).toEqual({ n: 7 });
    expect(RPCUnpack(await inv.call("who"), "s")).toEqual(["inv:ann"]);
    await expect(hud.call("who")).rejects.toMatchObject({ code: "not_secure" });
    expect(await hud.call("ask")).toEqual([60]);
    for (const mod of [inv, hud]) {
      await mod.sendBlob("mirror", new Uint8Array(70000));
      expect(await (await mod.nextBlob("back")).accept()).toHaveLength(70000);
    }
    const drone = await inv.streams.start(id, "drone", [id]);
    expect((await until(() => eye.streams.get(drone))).state).toEqual([id]);
    await sleep(3000);
  };
  await useAll(10);
  const never = inv.call("never").catch((error) => error.code);
  await sleep(3000);
  await reload();
  expect(await never).toBe("reload");
  await useAll(11);
  expect(eye.streams.list()).toHaveLength(2);
  await ann.command("restart");
  await sleep(20000);
  expect(eye.streams.list()).toEqual([]);
  await useAll(10);
});`

func TestModPartsWorkTogetherUnderLoss(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{"main.js": togetherGamemode, "main.test.js": project.TestImport + togetherTest})
	if out, err := project.Test(t, testrunner.Options{Path: dir, Seed: 1}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
