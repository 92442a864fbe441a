// Weapons and ammunition that nobody has given.

import { type Amount, highest, isSettled, lower, newAmount, set } from "./amount";
import { mayHaveGot } from "./gifts";
import { accuse, isTrusted, type Player, playerOf } from "./player";
import { LAST, MAX_LAG } from "./settings";
import { spawnsOf } from "./spawns";

/** The weapons of a slot may share their ammunition, so it is counted by slot. */
interface Slot {
  weapon: number;
  ammo: Amount;
  /** The ammunition less the shots. It is counted apart, because a report can overtake a shot. */
  afterShots: number;
}

/** A report of more than the server has. The next syncs may show where it came from. */
interface Doubt {
  ammo: number;
  due: number;
  /** The report has what the player had a moment ago, so it may just be late. */
  mayBeLate: boolean;
}

interface Arms {
  slots: Slot[];
  /** By weapon id, until which time on the player's clock the player may report it. */
  ownedUntil: number[];
  doubts: Map<number, Doubt>;
}

/** By weapon id. There are no weapons 19 to 21. */
const SLOTS = [
  0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 10, 10, 10, 10, 10, 10, 8, 8, 8, -1, -1, -1, 2, 2, 2, 3, 3, 3, 4, 4,
  5, 5, 4, 6, 6, 7, 7, 7, 7, 8, 12, 9, 9, 9, 11, 11, 11,
];
const SLOT_COUNT = 13;
/** The game adds the detonator to a satchel, and a parachute to a jump from an aircraft. */
const ALWAYS_ALLOWED = [0, WEAPON_BOMB, WEAPON_PARACHUTE];
const ENDLESS_AMMO = 10_000;
/** The most ammunition that pickups or a shop add between two reports. */
const MAX_GIFT = 1000;
const SPARE_SHOTS = 20;
/** The time for a sync to show the pickup or the vehicle that a weapon is from. */
const SHORT_WAIT = 2000;

const usesAmmo = (weapon: number): boolean => SLOTS[weapon] >= 2 && SLOTS[weapon] <= 9;

const armsOf = system.playerState("weapons", (id): Arms => {
  const ownedUntil = SLOTS.map((_, weapon) => (ALWAYS_ALLOWED.includes(weapon) ? Infinity : -1));
  const slots = Array.from({ length: SLOT_COUNT }, (_, slot): Slot => {
    const { weapon, ammo } = GetPlayerWeaponData(id, slot) ?? { weapon: 0, ammo: 0 };
    ownedUntil[weapon] = Infinity;
    return { weapon, ammo: newAmount(ammo, ENDLESS_AMMO), afterShots: ammo };
  });
  return { slots, ownedUntil, doubts: new Map() };
});

const slotOf = (player: Player, weapon: number): Slot | undefined =>
  armsOf(player.id).slots[SLOTS[weapon]];

function setAmmo(player: Player, slot: Slot, ammo: number): void {
  set(slot.ammo, ammo, player.clock);
  slot.afterShots = ammo;
}

/** Lets the player have a weapon, and sets the ammunition of its slot. */
function arm(player: Player, weapon: number, ammo: (slot: Slot) => number): void {
  const slot = slotOf(player, weapon);
  if (!slot) return;
  setAmmo(player, slot, ammo(slot));
  armsOf(player.id).ownedUntil[weapon] = Infinity;
  slot.weapon = weapon;
}

function disarm(player: Player, isTaken: (slot: Slot) => boolean): void {
  const { slots, ownedUntil } = armsOf(player.id);
  const taken = slots.map(isTaken);
  ownedUntil.forEach((until, weapon) => {
    if (until === Infinity && taken[SLOTS[weapon]] && !ALWAYS_ALLOWED.includes(weapon)) {
      ownedUntil[weapon] = player.clock + MAX_LAG;
    }
  });
  slots.forEach((slot, i) => {
    if (taken[i] && slot.ammo.kept > 0) setAmmo(player, slot, 0);
  });
}

/** A spawn takes all weapons. What a script has just given may come after it. */
export function takeOldWeapons(player: Player): void {
  disarm(player, (slot) => player.clock >= slot.ammo.settledAt);
}

export function giveSpawnWeapons(player: Player): void {
  const before = armsOf(player.id).slots.map((slot) => slot.ammo.kept);
  for (const { weapons, ammo } of spawnsOf(player)) {
    const totals = [...before];
    weapons.forEach((weapon, i) => {
      if (weapon <= 0) return;
      // A negative number is a very large one to the game.
      totals[SLOTS[weapon]] += Math.max(1, ammo[i] >>> 0);
      arm(player, weapon, (slot) => Math.max(slot.ammo.kept, totals[SLOTS[weapon]]));
    });
  }
}

const owns = (player: Player, weapon: number): boolean =>
  armsOf(player.id).ownedUntil[weapon] >= player.clock;

function isInDoubt(player: Player, slot: Slot, weapon: number, ammo: number): boolean {
  return armsOf(player.id).ownedUntil[weapon] !== Infinity || ammo > slot.ammo.kept;
}

/** Takes in a report of a weapon. `ammo` is 0 if the report has none. */
function report(player: Player, weapon: number, ammo: number): void {
  const slot = slotOf(player, weapon);
  if (!slot || !isInDoubt(player, slot, weapon, ammo)) return;
  const { doubts } = armsOf(player.id);
  const mayBeLate = owns(player, weapon) && ammo <= highest(slot.ammo, player.clock);
  const known = doubts.get(weapon);
  if (known && (mayBeLate || !known.mayBeLate)) {
    known.ammo = Math.max(known.ammo, ammo);
    return;
  }
  // The report of a spawn or of an unknown pickup may still be on its way.
  const mayBeExplained =
    player.joinedEarlier || spawnsOf(player).some(({ weapons }) => weapons.includes(weapon));
  doubts.set(weapon, {
    ammo,
    mayBeLate,
    due: player.clock + (mayBeExplained ? MAX_LAG : SHORT_WAIT),
  });
}

/** Returns whether the doubt is settled, in one way or the other. */
function judge(player: Player, weapon: number, doubt: Doubt): boolean {
  const { ammo, due } = doubt;
  const slot = slotOf(player, weapon);
  if (!slot || !isInDoubt(player, slot, weapon, ammo)) return true;
  const most = highest(slot.ammo, player.clock);
  if (isTrusted(player) || (ammo <= most + MAX_GIFT && mayHaveGot(player, weapon))) {
    arm(player, weapon, () => Math.max(slot.ammo.kept, ammo));
    return true;
  }
  // A spawn may have explained the report since, even if a script took the weapon at once.
  if (owns(player, weapon) && ammo <= most) doubt.mayBeLate = true;
  if (player.clock < due) return false;
  if (doubt.mayBeLate) return true;
  const name = GetWeaponName(weapon);
  if (!owns(player, weapon))
    accuse(player, "weapon", `has ${name} (${weapon}), which was not given`);
  else accuse(player, "ammo", `reports ${ammo} rounds for ${name}, but has ${slot.ammo.kept}`);
  return true;
}

/** Checks the weapon in the player's hand, and the open doubts. */
export function checkWeapons(player: Player, held: number): void {
  const { ownedUntil, doubts } = armsOf(player.id);
  if (ownedUntil[held] !== Infinity) report(player, held, 0);
  if (doubts.size === 0) return;
  for (const [weapon, doubt] of doubts) {
    const isDone = judge(player, weapon, doubt);
    if (isDone) doubts.delete(weapon);
  }
}

InterceptRPC(
  "GivePlayerWeapon",
  (id, m) => arm(playerOf(id), m.weapon, (slot) => slot.ammo.kept + Math.max(1, m.ammo)),
  LAST,
);
InterceptRPC(
  "SetWeaponAmmo",
  (id, m) =>
    arm(playerOf(id), m.weapon, (slot) =>
      slot.weapon === m.weapon ? m.ammo : Math.max(slot.ammo.kept, m.ammo),
    ),
  LAST,
);
InterceptRPC("ResetPlayerWeapons", (id) => disarm(playerOf(id), () => true), LAST);

InterceptSync(
  "WeaponsUpdate",
  (id, update) => {
    const player = playerOf(id);
    for (const { weapon, ammo } of update.slots) {
      // An empty gun stays in its slot, and does no harm.
      if (weapon === 0 || (usesAmmo(weapon) && ammo === 0)) continue;
      report(player, weapon, usesAmmo(weapon) ? ammo : 0);
      const slot = slotOf(player, weapon);
      if (slot && usesAmmo(weapon)) lower(slot.ammo, ammo, player.clock);
    }
  },
  { changed: ["slots"] },
);

InterceptSync("BulletSync", (id, { weapon }) => {
  // Some vehicles have guns of their own.
  if (GetPlayerState(id) === PLAYER_STATE_DRIVER) return;
  const player = playerOf(id);
  const slot = slotOf(player, weapon);
  report(player, weapon, 0);
  // A minigun's reports of shots do not match its use of ammunition.
  if (
    !slot ||
    weapon === WEAPON_MINIGUN ||
    !isSettled(slot.ammo, player.clock) ||
    !owns(player, weapon)
  )
    return;
  slot.afterShots--;
  if (slot.afterShots >= -SPARE_SHOTS) return;
  if (mayHaveGot(player, weapon)) setAmmo(player, slot, slot.ammo.kept);
  else
    accuse(
      player,
      "ammo",
      `fired ${-slot.afterShots} more rounds from ${GetWeaponName(weapon)} than were given`,
    );
});
