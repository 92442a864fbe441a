import { type Bot, expect, type TestContext, test } from "knight:test";

async function play(join: TestContext["join"], name: string) {
  const bot = await join({ name });
  await bot.spawn();
  return bot;
}

/** Runs a command, and picks a row of its dialog. */
async function pick(bot: Bot, command: string, row: string) {
  await bot.command(command);
  const rows = (await bot.nextDialog()).body.split("\n");
  await bot.answerDialog({ index: rows.findIndex((text) => text.startsWith(row)) });
}

function ownVehicle(bot: Bot) {
  const { self, vehicles } = bot.view();
  return vehicles.find(({ id }) => id === self.vehicle);
}

test("a new car replaces the last, also after a reload", async ({ join, reload, sleep }) => {
  const ann = await play(join, "Ann");
  await pick(ann, "car", "sultan");
  await sleep(2000);
  expect(ownVehicle(ann)).toMatchObject({ model: 560 });
  const count = ann.view().vehicles.length;

  await reload();
  expect(ownVehicle(ann)).toMatchObject({ model: 560 });
  await ann.command("car nrg");
  await sleep(2000);
  expect(ownVehicle(ann)).toMatchObject({ model: 522 });
  expect(ann.view().vehicles).toHaveLength(count);
});

test("a car leaves with its owner", async ({ join, until }) => {
  const [ann, bob] = [await play(join, "Ann"), await play(join, "Bob")];
  const seen = () => bob.view().vehicles.some(({ model }) => model === 411);
  await ann.command("car infernus");
  await until(seen);
  await ann.leave();
  expect(seen()).toBe(false);
});

test("a reload leaves the driver of a parked car at the wheel", async ({ join, reload }) => {
  const ann = await play(join, "Ann");
  await ann.enterVehicle(1);
  const drive = ann.moveTo({ x: 2045, y: 1100, z: 10.5 });
  await reload();
  await drive;
  expect(ann.view().self).toMatchObject({ vehicle: 1, pos: { y: 1100 } });
  await ann.command("car nrg");
  await ann.nextMessage("Get out");
});

test("a driver takes the car and passenger along", async ({ join, until, sleep }) => {
  const [ann, bob] = [await play(join, "Ann"), await play(join, "Bob")];
  await ann.command("car sultan");
  const { vehicle } = ann.view().self;
  await bob.enterVehicle(vehicle, 1);

  await pick(ann, "tp", "Grove Street");
  await ann.nextGameText("Grove Street");
  await until(() => bob.view().self.pos.y < -1600);
  await sleep(3000);
  for (const bot of [ann, bob]) expect(bot.view().self.vehicle).toBe(vehicle);
});

test("one player can go to another", async ({ join }) => {
  const [ann, bob] = [await play(join, "Ann"), await join({ name: "Bob" })];
  await ann.command("tp bayside");
  await bob.spawn();
  await bob.command("goto ann");
  expect(bob.view().self.pos.y).toBeCloseTo(2290.56);
  await ann.nextMessage("Bob has come to you");
});

test("the shop sells what one can pay for, and a kill pays", async ({ join }) => {
  const [ann, bob] = [await play(join, "Ann"), await play(join, "Bob")];
  await pick(ann, "weapons", "M4");
  await pick(ann, "weapons", "Shotgun");
  await ann.nextMessage("You need $400");
  expect(ann.view().self.money).toBe(200);
  expect(ann.view().self.ammo).toEqual({ [WEAPON_M4]: 300 });
  await pick(bob, "weapons", "Armour");
  expect(bob.view().self.armour).toBe(100);

  while (bob.view().self.spawned) await ann.shoot(bob);
  expect(await ann.scores()).toMatchObject([{ score: 1 }, { score: 0 }]);
  expect(ann.view().self.money).toBe(700);
});

test("a reload closes the shop, and costs nothing", async ({ join, reload }) => {
  const ann = await play(join, "Ann");
  await ann.command("weapons");
  await ann.nextDialog();
  await reload();
  expect(ann.view()).toMatchObject({ dialog: null, self: { money: 1000 } });
});

test("/skin goes back to class selection", async ({ join, sleep }) => {
  const ann = await play(join, "Ann");
  await ann.command("skin");
  await sleep(5000);
  await ann.spawn(2);
  expect(ann.view().self.skin).toBe(12);
});

test("a score is there at the next visit", async ({ join }) => {
  const [ann, bob] = [await play(join, "Ann"), await play(join, "Bob")];
  await pick(ann, "weapons", "M4");
  while (bob.view().self.spawned) await ann.shoot(bob);
  await ann.leave();
  await play(join, "Ann");
  expect(await bob.scores()).toMatchObject([{ score: 0 }, { score: 1 }]);
});
