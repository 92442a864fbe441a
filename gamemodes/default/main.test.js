import { expect, test } from "knight:test";

test("echo", async ({ join }) => {
  const bot = await join({ name: "Ann", clientMod: true });
  bot.sendRPC(200, RPCPack("i32", 42, "i32", 8));
  expect(RPCUnpack(await bot.nextRPC(201), "i32", "i32")).toEqual([42, 8]);
});

test("a kill scores, and the victim is back after a reload", async ({ join, reload, until }) => {
  const [ann, bob] = [await join({ name: "Ann" }), await join({ name: "Bob" })];
  await ann.spawn(2);
  await bob.spawn();
  expect(ann.view().self.skin).toBe(12);

  while (bob.view().self.spawned) await ann.shoot(bob);
  await reload();
  await until(() => bob.view().self.spawned);
  expect(await bob.scores()).toMatchObject([{ score: 1 }, { score: 0 }]);
});

test("commands", async ({ join }) => {
  const ann = await join({ name: "Ann" });
  await ann.spawn();
  await ann.command("players");
  expect(await ann.nextMessage("Online")).toBe("Online: Ann");

  await ann.command("help");
  expect(ann.messages.join()).not.toContain("/fix");
  await ann.enterVehicle(1);
  await ann.command("help");
  await ann.nextMessage("/fix");

  await ann.command("kill");
  expect(ann.view().self.spawned).toBe(false);
});
