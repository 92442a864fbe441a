// What the game gives a player by itself: from pickups, vehicles, vending machines and shops.

import { wasNear } from "./movement";
import { isTrusted, type Player, playerOf, trust } from "./player";
import { LAST, MAX_LAG } from "./settings";

/** A number is a weapon. */
export type Gift = "health" | "armour" | number;

interface Pickup {
  gift: Gift;
  pos: Vector;
  until: number;
}

/** By weapon id, the model of its pickup. */
const WEAPON_MODELS = [
  0, 331, 333, 334, 335, 336, 337, 338, 339, 341, 321, 322, 323, 324, 325, 326, 342, 343, 344, 0, 0,
  0, 346, 347, 348, 349, 350, 351, 352, 353, 355, 356, 372, 357, 358, 359, 360, 361, 362, 363, 364,
  365, 366, 367, 368, 369, 371,
];
const PICKUP_GIFTS = new Map<number, Gift>([
  ...WEAPON_MODELS.map((model, weapon): [number, Gift] => [model, weapon]),
  [1240, "health"],
  [1242, "armour"],
]);
/** The game does not hand out pickups of types 0 and 1. */
const FIRST_GIVING_TYPE = 2;

/** By model: the ambulance, the Enforcer, the Caddy and the police cars. */
const VEHICLE_GIFTS = new Map<number, Gift>([
  [416, "health"],
  [427, "armour"],
  [457, WEAPON_GOLFCLUB],
  ...[596, 597, 598, 599].map((model): [number, Gift] => [model, WEAPON_SHOTGUN]),
]);

/** All of the game's Ammu-Nation interiors are within this many metres of this point. */
const GUN_SHOPS = { x: 300, y: -100, z: 1001, radius: 90 };
/** Armour, thrown weapons, and the guns from the pistol to the sniper rifle. */
const isSold = (gift: Gift): boolean =>
  typeof gift === "number" ? (gift >= 16 && gift <= 34) || gift === 39 : gift === "armour";

/** The animations of the library VENDING. */
const VENDING_ANIMATIONS = { min: 1656, max: 1661 };
const MAX_REMOVED = 256;

const giftsOf = system.playerState("gifts", () => ({
  /** The client's ids of all pickups that this script has seen it get. */
  known: new Set<number>(),
  /** Those that give something, by the same ids. */
  pickups: new Map<number, Pickup>(),
  /** A script often destroys a pickup before the client reports what it has got from it. */
  removed: [] as Pickup[],
  /** Until which time on the player's clock each gift is expected. */
  expected: new Map<Gift, number>(),
}));

function expectGift(id: PlayerId, gift: Gift): void {
  giftsOf(id).expected.set(gift, playerOf(id).clock + MAX_LAG);
}

/** Returns whether the game may just have given this to the player. */
export function mayHaveGot(player: Player, gift: Gift): boolean {
  const { pickups, removed, expected } = giftsOf(player.id);
  if (isTrusted(player) || (expected.get(gift) ?? -1) >= player.clock) return true;
  if (isSold(gift) && wasNear(player, GUN_SHOPS, GUN_SHOPS.radius)) return true;
  // The position decides, because the report of a pickup can be late or lost.
  const gave = (p: Pickup): boolean =>
    p.gift === gift && p.until >= player.clock && wasNear(player, p.pos);
  return removed.some(gave) || [...pickups.values()].some(gave);
}

InterceptRPC(
  "CreatePickup",
  (id, m) => {
    const { known, pickups } = giftsOf(id);
    const gift = PICKUP_GIFTS.get(m.model);
    known.add(m.pickup);
    if (gift === undefined || m.type < FIRST_GIVING_TYPE) return;
    pickups.set(m.pickup, { gift, pos: { ...m.pos }, until: Infinity });
  },
  LAST,
);

InterceptRPC(
  "DestroyPickup",
  (id, m) => {
    const { known, pickups, removed } = giftsOf(id);
    const pickup = pickups.get(m.pickup);
    trustIfUnknown(id, m);
    known.delete(m.pickup);
    pickups.delete(m.pickup);
    if (!pickup) return;
    pickup.until = playerOf(id).clock + MAX_LAG;
    if (removed.length >= MAX_REMOVED) removed.shift();
    removed.push(pickup);
  },
  LAST,
);

/** A pickup that is older than this script may give anything. */
function trustIfUnknown(id: PlayerId, { pickup }: { pickup: number }): void {
  if (!giftsOf(id).known.has(pickup)) trust(playerOf(id), MAX_LAG);
}
InterceptRPC("PickedUpPickup", trustIfUnknown);

/** Expects what the game gives to a player who gets into this vehicle. */
export function expectVehicleGift(id: PlayerId, vehicle: number): void {
  const gift = VEHICLE_GIFTS.get(GetVehicleModel(vehicle) ?? 0);
  if (gift !== undefined) expectGift(id, gift);
}
InterceptRPC("EnterVehicle", (id, m) => expectVehicleGift(id, m.vehicle));
InterceptRPC("PutPlayerInVehicle", (id, m) => expectVehicleGift(id, m.vehicle), LAST);

// A vending machine or a restaurant shows in an animation or a payment. Either may get lost.
InterceptSync("OnFootSync", (id) => expectGift(id, "health"), {
  changed: ["animation"],
  where: { animation: VENDING_ANIMATIONS },
  priority: 1,
});
InterceptSync(
  "StatsUpdate",
  (id, m) => {
    if (m.money < (GetPlayerMoney(id) ?? 0)) expectGift(id, "health");
  },
  { changed: ["money"] },
);
