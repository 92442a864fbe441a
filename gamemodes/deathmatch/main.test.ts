import { type Bot, expect, type TestContext, test } from "knight:test";

// Class ids.
const TRIAD = 0;
const MAFIOSO = 2;

const HIGH_ROLLER = { x: 2057, y: 1340, z: 10.7 };
const OUTSIDE = { x: 2057, y: 1250, z: 10.7 };

async function enlist(join: TestContext["join"], name: string, classid: number, at?: Vector) {
  const bot = await join({ name });
  await bot.spawn(classid);
  if (at) await bot.teleport(at);
  return bot;
}

const banner = (bot: Bot) => bot.view().textDraws[0].text.replace(/~.~/g, "");
const highRoller = (bot: Bot) => bot.view().gangZones[1];

test("a kill scores, and teammates are safe", async ({ join, reload, until }) => {
  const ann = await enlist(join, "Ann", TRIAD, OUTSIDE);
  const bob = await enlist(join, "Bob", MAFIOSO, OUTSIDE);
  const cat = await enlist(join, "Cat", MAFIOSO, OUTSIDE);

  await cat.shoot(bob);
  expect(bob.view().self).toMatchObject({ health: 100, armour: 50 });
  while (ann.view().self.spawned) await bob.shoot(ann);
  await reload();

  await until(() => ann.view().self.spawned);
  expect(ann.view().self.pos.y).toBeCloseTo(1008.2);
  expect(banner(ann)).toMatch(/^Triads 0 9:\d\d Mafia 1$/);
  await ann.command("scores");
  expect((await ann.nextDialog()).body.split("\n").slice(1)).toEqual([
    "Bob\tMafia\t1\t0",
    "Ann\tTriads\t0\t1",
    "Cat\tMafia\t0\t0",
  ]);
});

test("a team cannot grow three ahead", async ({ join }) => {
  await enlist(join, "Ann", TRIAD);
  await enlist(join, "Bob", TRIAD);
  const cat = await join();
  await expect(cat.spawn(TRIAD)).rejects.toThrow("refused");
  await cat.spawn(MAFIOSO);
  expect(cat.view().self.team).toBe(1);
});

test("a capture goes on through a reload", async ({ join, reload, sleep }) => {
  const ann = await enlist(join, "Ann", TRIAD, OUTSIDE);
  await ann.moveTo(HIGH_ROLLER);
  await sleep(2000);
  await reload();
  expect(highRoller(ann)).toMatchObject({ colour: 0xffffff80, flashing: true });
  await ann.nextMessage("The Triads have taken the High Roller.", { timeout: 6000 });

  const latecomer = await join();
  expect(highRoller(latecomer)).toMatchObject({ colour: 0xe0404080, flashing: false });
  await sleep(31_000);
  expect(banner(latecomer)).toMatch(/^Triads 1 /);
});

test("an enemy in the zone stops a capture, until they are dead", async ({ join, sleep }) => {
  const ann = await enlist(join, "Ann", TRIAD, HIGH_ROLLER);
  const bob = await enlist(join, "Bob", MAFIOSO, HIGH_ROLLER);
  await sleep(20_000);
  expect(highRoller(ann)).toMatchObject({ colour: 0xffffff80, flashing: false });

  while (ann.view().self.spawned) await bob.shoot(ann);
  await ann.nextMessage("The Mafia have taken", { timeout: 12_000 });
});

test("a round lasts ten minutes, reload or not", async ({ join, reload, sleep }) => {
  const ann = await enlist(join, "Ann", TRIAD, HIGH_ROLLER);
  await sleep(5 * 60_000);
  await reload();
  expect(await ann.nextMessage("is over", { timeout: 5 * 60_000 })).toBe(
    "Round 1 is over. The Triads win, 19:0.",
  );
  expect(performance.now() / 60_000).toBeCloseTo(10, 1);
  await sleep(1000);
  expect(ann.view().self.frozen).toBe(true);

  await reload();
  await ann.nextMessage("Round 2 begins.", { timeout: 11_000 });
  await sleep(100);
  expect(ann.view().self.frozen).toBe(false);
  expect(ann.view().self.pos.y).toBeCloseTo(1008.2);
  expect(banner(ann)).toBe("Triads 0 10:00 Mafia 0");
  expect(highRoller(ann).colour).toBe(0xffffff80);
});
