import { type Bot, expect, type TestContext, test } from "knight:test";

// The built-in gamemode spawns players here, with a Desert Eagle and 100 rounds.
const SPAWN = { x: 1958.33, y: 1343.12, z: 15.36 };
const CAR = { x: 2040.05, y: 1319.28, z: 10.38 };
/** Longer than the script waits for a late message. */
const LAG = 17_000;

const east = (metres: number): Vector => ({ ...SPAWN, x: SPAWN.x + metres });

/** Returns the kinds of cheat in the log. Nobody listens to the event in these tests. */
function cheats({ log }: TestContext): string[] {
  return [...new Set(log().flatMap((line) => line.match(/is suspected of (\w+)/)?.[1] ?? []))];
}

async function player({ join, sleep }: TestContext): Promise<Bot> {
  const bot = await join();
  await bot.spawn();
  await sleep(LAG);
  return bot;
}

test("a fight to the death, a drive and a fall are no cheats", async (t) => {
  const [ann, bob] = [await player(t), await player(t)];
  await bob.moveTo(east(80), { speed: 9.5 });
  for (let i = 0; i < 3; i++) await ann.shoot(bob);
  await t.until(() => bob.view().self.spawned && bob.view().self.health === 100);
  await ann.moveTo(CAR);
  await ann.enterVehicle(1);
  await ann.moveTo({ ...CAR, y: 2500, z: 800 }, { speed: 90 });
  await ann.exitVehicle();
  await ann.moveTo({ ...CAR, y: 2900 }, { speed: 60 });
  await t.sleep(2 * LAG);
  expect(cheats(t)).toEqual([]);
});

test("others never see armour that was not given", async (t) => {
  const [ann, bob] = [await player(t), await player(t)];
  await ann.lie("OnFootSync", { armour: 100 });
  await ann.nextStock("SetPlayerArmour", { armour: 0 });
  await t.sleep(2000);
  expect(bob.received("OnFootSync", { armour: 100 })).toEqual([]);
  expect(cheats(t)).toEqual(["armour"]);
  expect(ann.connected).toBe(true);
});

test("a player who is hit and loses nothing dies by the server's count", async (t) => {
  const [ann, bob] = [await player(t), await player(t)];
  for (let i = 0; i < 3; i++) {
    await bob.sendStock("Damage", {
      taken: true,
      player: ann.id,
      amount: 46.2,
      weapon: WEAPON_DEAGLE,
    });
  }
  await bob.nextStock("SetPlayerHealth", { health: 0 }, { timeout: LAG });
  expect(cheats(t)).toEqual(["health"]);
});

for (const [how, expected] of [
  ["pays", []],
  ["does not pay", ["health"]],
] as const) {
  test(`health comes back for a player who ${how}`, async (t) => {
    const ann = await player(t);
    await ann.lie("OnFootSync", { health: 30 });
    await t.sleep(1000);
    await ann.lie("OnFootSync", { health: 65 });
    await t.sleep(3000);
    if (how === "pays") await ann.sendStock("StatsUpdate", { money: -1 });
    await t.sleep(LAG);
    expect(cheats(t)).toEqual(expected);
  });
}

test("a bullet from a weapon that was not given is found", async (t) => {
  const ann = await player(t);
  await ann.sendStock("BulletSync", { weapon: WEAPON_SNIPER });
  await t.sleep(3000);
  expect(cheats(t)).toEqual(["weapon"]);
});

test("ammunition that never runs out is found", async (t) => {
  const ann = await player(t);
  const fire = async (shots: number): Promise<void> => {
    for (let i = 0; i < shots; i++) {
      await ann.sendStock("BulletSync", { weapon: WEAPON_DEAGLE });
      await t.sleep(100);
    }
  };
  await fire(100);
  expect(cheats(t)).toEqual([]);
  await fire(25);
  expect(cheats(t)).toEqual(["ammo"]);
});

test("a gun shop sells armour and guns, but no minigun", async (t) => {
  const ann = await player(t);
  await ann.teleport({ x: 286, y: -40, z: 1001.5 });
  await ann.sendStock("InteriorChanged", { interior: 1 });
  await ann.lie("OnFootSync", { armour: 100, weapon: WEAPON_M4 });
  await ann.sendStock("WeaponsUpdate", { slots: [{ slot: 5, weapon: WEAPON_M4, ammo: 150 }] });
  await t.sleep(2 * LAG);
  expect(cheats(t)).toEqual([]);
  await ann.lie("OnFootSync", { weapon: WEAPON_MINIGUN });
  await t.sleep(3000);
  expect(cheats(t)).toEqual(["weapon"]);
});

test("a change of interior does not hide a teleport over the map", async (t) => {
  const ann = await player(t);
  await ann.sendStock("InteriorChanged", { interior: 1 });
  await ann.teleport(east(500));
  await t.sleep(1000);
  expect(cheats(t)).toEqual(["teleport"]);
});

test("the game may put back a player who fell through the map", async (t) => {
  const ann = await player(t);
  await ann.moveTo({ ...east(50), z: -100 }, { speed: 50 });
  await ann.teleport(east(150));
  await t.sleep(LAG);
  expect(cheats(t)).toEqual([]);
});

for (const [limit, expected] of [
  [110, ["speed"]],
  [250, []],
] as const) {
  test(`a car at 200 m/s, with a limit of ${limit}`, {
    settings: { anticheat_vehicle_speed: limit },
  }, async (t) => {
    const ann = await player(t);
    await ann.moveTo(CAR);
    await ann.enterVehicle(1);
    await ann.moveTo({ ...CAR, y: -1000 }, { speed: 200 });
    expect(cheats(t)).toEqual(expected);
  });
}
