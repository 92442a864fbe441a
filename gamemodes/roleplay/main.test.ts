import { type Bot, expect, type TestContext, test } from "knight:test";

const PASSWORD = "open sesame";

async function type(bot: Bot, text: string) {
  await bot.nextDialog();
  await bot.answerDialog({ text });
}

/** Joins, and registers or logs in. */
async function play({ join, until }: TestContext, name: string) {
  const bot = await join({ name });
  await type(bot, PASSWORD);
  await until(() => bot.view().self.spawned);
  return bot;
}

async function takeCar(bot: Bot, row: string) {
  await bot.command("car");
  const rows = (await bot.nextDialog()).body.split("\n");
  expect(rows).toContain(row);
  await bot.answerDialog({ index: rows.indexOf(row) });
}

const money = (bot: Bot) => bot.view().self.money;

test("money, place and cars are there at the next login", async (t) => {
  let ann = await play(t, "Ann");
  await takeCar(ann, "Perennial\t$3000");
  await t.until(() => ann.view().self.vehicle);
  await ann.moveTo({ x: 1800, y: -1850, z: 13.5 });
  await t.sleep(100);
  await ann.leave();

  ann = await play(t, "ANN");
  expect(ann.view().self).toMatchObject({ money: 7000, pos: { x: 1800, y: -1850 } });
  await takeCar(ann, "Perennial\tyours");
  await t.sleep(2000);
  expect(ann.view()).toMatchObject({ self: { money: 7000 }, vehicles: [{ model: 404 }] });
});

test("a car must be paid for, and replaces the last also after a reload", async (t) => {
  const ann = await play(t, "Ann");
  await takeCar(ann, "Sultan\t$25000");
  await ann.nextMessage("You need $25000");
  await t.sleep(2000);
  await takeCar(ann, "Perennial\t$3000");
  await t.reload();
  await t.sleep(2000);
  await ann.exitVehicle();
  await takeCar(ann, "Faggio\t$800");
  await t.sleep(2000);
  expect(ann.view()).toMatchObject({ self: { money: 6200 }, vehicles: [{ model: 462 }] });
});

test("a dead player respawns at the station", async (t) => {
  let ann = await play(t, "Ann");
  await ann.teleport({ x: 100, y: 200, z: 3 });
  await ann.leave();
  ann = await play(t, "Ann");
  await ann.die();
  await t.until(() => ann.view().self.spawned);
  expect(ann.view().self.pos.x).toBe(1743);
});

test("nobody spawns, chats or runs a command before logging in", async (t) => {
  const ann = await play(t, "Ann");
  await (await play(t, "Bob")).leave();
  const bob = await t.join({ name: "Bob" });
  await expect(bob.spawn()).rejects.toThrow();
  await bob.say("psst");
  await bob.command("help");
  await bob.command("pay ann 5");
  expect(ann.chat).toEqual([]);
  expect(bob.messages).toEqual([]);
  expect(money(ann)).toBe(10_000);

  await type(bob, PASSWORD);
  await bob.say("hello");
  expect(ann.chat).toEqual([{ player: bob.id, text: "hello" }]);
});

test("a player who does not log in is kicked, and saves nothing", async (t) => {
  const ann = await play(t, "Ann");
  await ann.teleport({ x: 100, y: 200, z: 3 });
  await ann.leave();
  const idler = await t.join({ name: "Ann" });
  await idler.nextMessage("too long", { timeout: 130_000 });
  await t.until(() => !idler.connected);
  const quitter = await t.join({ name: "Ann" });
  await quitter.nextDialog();
  await quitter.answerDialog({ ok: false });
  await t.until(() => !quitter.connected);
  expect((await play(t, "Ann")).view().self.pos.x).toBe(100);
});

test("a reload gives a player no more time to log in", async (t) => {
  const idler = await t.join({ name: "Ann" });
  await t.sleep(100_000);
  await t.reload();
  await idler.nextMessage("too long", { timeout: 25_000 });
});

test("a short password is refused", async ({ join }) => {
  const ann = await join({ name: "Ann" });
  await type(ann, "abc");
  expect((await ann.nextDialog()).body).toMatch("needs 8 characters");
});

test("five wrong passwords lock an account for a while, whatever comes between", async (t) => {
  await (await play(t, "Ann")).leave();
  for (let i = 0; i < 5; i++) {
    const thief = await t.join({ name: "Ann" });
    await type(thief, `guess ${i}`);
    expect((await thief.nextDialog()).body).toMatch("Wrong password");
    await thief.leave();
  }
  await t.reload();
  const ann = await t.join({ name: "Ann" });
  await type(ann, PASSWORD);
  await ann.nextMessage("Too many wrong passwords");
  await t.until(() => !ann.connected);
  await t.sleep(5 * 60_000);
  await play(t, "Ann");
});

test("a reload asks again at an open dialog, and leaves a player in", async (t) => {
  for (const title of ["Register", "Log in"]) {
    const ann = await t.join({ name: "Ann" });
    await ann.nextDialog();
    await t.reload();
    expect((await ann.nextDialog()).title).toBe(title);
    await type(ann, PASSWORD);
    await t.reload();
    expect(ann.view()).toMatchObject({ dialog: null, self: { spawned: true, money: 10_000 } });
    await ann.leave();
  }
});

test("a payment reaches a player who is online, and one who is not", async (t) => {
  const [ann, bob] = [await play(t, "Ann"), await play(t, "Bob")];
  await ann.command("pay BOB 300");
  await bob.nextMessage("Ann paid you $300");
  expect([money(ann), money(bob)]).toEqual([9700, 10_300]);
  await ann.leave();
  await bob.command("pay ann 10300");
  expect([money(await play(t, "Ann")), money(bob)]).toEqual([20_000, 0]);
});

test("a bad payment moves nothing", async (t) => {
  const [ann, bob] = [await play(t, "Ann"), await play(t, "Bob")];
  for (const [args, reason] of [
    ["bob 10001", "cannot pay that much"],
    ["bob -5", "at least 1"],
    ["ann 5", "yourself"],
    ["'or'1'='1 5", "No such account"],
  ]) {
    await ann.command(`pay ${args}`);
    await ann.nextMessage(reason);
    await t.sleep(10_000);
    expect([money(ann), money(bob)]).toEqual([10_000, 10_000]);
  }
});

test("paying and quitting at once pays once", async (t) => {
  const [ann, bob] = [await play(t, "Ann"), await play(t, "Bob")];
  await Promise.all([ann.command("pay bob 10000"), ann.leave(), t.reload()]);
  expect([money(await play(t, "Ann")), money(bob)]).toEqual([0, 20_000]);
});
