// Teleports and impossible speed. Each step costs the time that it takes at the highest honest
// speed, and is paid for with the time that has passed.

import { accuse, type Cheat, isTrusted, type Player, playerOf } from "./player";
import { FOOT_SPEED, LAST, MAX_LAG, VEHICLE_SPEED } from "./settings";
import { spawnsOf } from "./spawns";

/** Times named `until` and `due` are on the player's clock. The others are the server's. */
interface Place extends Vector {
  /** How many metres from it the player may have been, or may arrive. */
  radius: number;
  until: number;
}

interface Destination extends Place {
  sentAt: number;
  /** The client looks for the ground, so it decides the height. */
  anyHeight: boolean;
}

interface Movement {
  /** Where the player has been. The last place is the present one. */
  trail: Place[];
  checkedAt: number;
  spawnedAt: number;
  /** The milliseconds that the player has not used yet. */
  credit: number;
  /** After a silence, late syncs come all at once. So until then the credit has no limit. */
  catchUpUntil: number;
  /** A raised speed limit, which outlasts its cause: a player falls off a bike at full speed. */
  fast: { speed: number; until: number };
  pushed: { speed: number; until: number };
  /** Where scripts have sent the player, and the vehicles that the player sees. */
  destinations: Destination[];
  vehicleDestinations: Destination[];
  doorUntil: number;
  /** Jumps that a late message may still explain. */
  doubts: { cheat: Cheat; detail: string; due: number; mayBeDoor: boolean }[];
}

export const JETPACK_SPEED = Math.max(FOOT_SPEED, 35);
const FALL_SPEED = 150;
/** The metres that a parachute or a jump carries forward for each metre down. */
const GLIDE = 4;
const FRAMES_PER_SECOND = 50;
const MAX_CREDIT = 2500;
const SILENCE = 2000;
const SLOWING_TIME = 3000;
/** In metres, for a seat, a door or a spawn point that is a little way off. */
const NEAR = 10;
/** A client's picture of a vehicle can be this many metres behind. */
const VEHICLE_LAG = 300;
/** The game's interiors are above this height, unless they lie right behind their door. */
const INTERIOR_HEIGHT = 500;
/** The game puts a player who falls far below this height back on a road. */
const BELOW_THE_MAP = -40;
const MAX_PLACES = 256;

const movementOf = system.playerState(
  "movement",
  (): Movement => ({
    trail: [],
    checkedAt: -Infinity,
    spawnedAt: -Infinity,
    credit: MAX_CREDIT,
    catchUpUntil: 0,
    fast: { speed: 0, until: 0 },
    pushed: { speed: 0, until: 0 },
    destinations: [],
    vehicleDestinations: [],
    doorUntil: -1,
    doubts: [],
  }),
);

const distance = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Returns the fewest milliseconds that a way can take. */
function travelTime(dx: number, dy: number, dz: number, speed: number): number {
  if (dz >= 0) return (1000 * Math.hypot(dx, dy, dz)) / speed;
  return (
    1000 * Math.max((Math.hypot(dx, dy) + dz * GLIDE) / speed, -dz / Math.max(speed, FALL_SPEED))
  );
}

function append<T extends Place>(list: T[], place: T, clock: number): void {
  while (list.length >= MAX_PLACES || (list.length > 0 && list[0].until < clock)) list.shift();
  list.push(place);
}

/** Returns whether the player may have been at a position within the longest lag. */
export function wasNear(player: Player, pos: Vector, metres = 0): boolean {
  return movementOf(player.id).trail.some(
    (place) => place.until >= player.clock && distance(place, pos) <= place.radius + metres,
  );
}

function expectAt(
  id: PlayerId,
  list: Destination[],
  pos: Vector,
  extra?: Partial<Destination>,
): void {
  const { clock } = playerOf(id);
  const until = clock + MAX_LAG;
  const to = { ...pos, radius: NEAR, anyHeight: false, sentAt: GetTickCount(), until, ...extra };
  const last = list[list.length - 1];
  // A script that holds a player in place must not push the other destinations out of the list.
  if (
    last &&
    distance(last, to) === 0 &&
    last.radius === to.radius &&
    last.anyHeight === to.anyHeight
  ) {
    last.sentAt = Math.min(to.sentAt, Math.max(last.sentAt, to.sentAt - MAX_LAG));
    last.until = until;
  } else {
    append(list, to, clock);
  }
}

function wasSentTo(
  list: Destination[],
  pos: Vector,
  speed: number,
  clock: number,
  now: number,
): boolean {
  return list.some((to) => {
    const time = travelTime(pos.x - to.x, pos.y - to.y, to.anyHeight ? 0 : pos.z - to.z, speed);
    return to.until >= clock && time <= now - to.sentAt + (1000 * to.radius) / speed;
  });
}

function isAtSpawn(player: Player, pos: Vector, metres: number): boolean {
  return spawnsOf(player).some((spawn) => distance(spawn.pos, pos) <= metres);
}

function speedLimit(m: Movement, usual: number, clock: number): number {
  if (usual > FOOT_SPEED && (usual >= m.fast.speed || clock > m.fast.until)) {
    m.fast.speed = usual;
    m.fast.until = clock + SLOWING_TIME;
  }
  const speed = clock <= m.fast.until ? Math.max(usual, m.fast.speed) : usual;
  return clock <= m.pushed.until ? speed + m.pushed.speed : speed;
}

function suspect(
  player: Player,
  m: Movement,
  from: Vector,
  to: Vector,
  cheat: Cheat,
  ms: number,
): void {
  const mayBeDoor = from.z > INTERIOR_HEIGHT || to.z > INTERIOR_HEIGHT;
  if (mayBeDoor && player.clock <= m.doorUntil) return;
  const place = [to.x, to.y, to.z].map(Math.round).join(", ");
  const detail = `moved ${Math.round(distance(from, to))} m in ${ms} ms, to ${place}`;
  const mayBeSpawn = spawnsOf(player).length === 0;
  if (!mayBeDoor && !mayBeSpawn) accuse(player, cheat, detail);
  else if (m.doubts.length < MAX_PLACES)
    m.doubts.push({ cheat, detail, due: player.clock + MAX_LAG, mayBeDoor });
}

/**
 * Checks a position. `usual` is the speed limit of the player's way of moving, and Infinity for a
 * passenger. Returns whether the player may have spawned: the reports of a death and a spawn can
 * come later than the next sync, or get lost.
 */
export function checkMovement(player: Player, pos: Vector, usual: number, now: number): boolean {
  const m = movementOf(player.id);
  const { clock } = player;
  const { x, y, z } = pos;
  // A longer silence is a paused game, in which the player stays where they are.
  const gap = Math.min(now - m.checkedAt, MAX_LAG);
  const from = m.trail[m.trail.length - 1];
  const isPassenger = usual === Infinity;
  // During a silence, the player may have used a vehicle.
  const mayHaveDriven = isPassenger || (gap > SILENCE && from !== undefined);
  const speed = speedLimit(m, mayHaveDriven ? VEHICLE_SPEED : usual, clock);
  const here: Place = { x, y, z, radius: NEAR + (speed * gap) / 1000, until: clock + MAX_LAG };
  const cost = from && !isPassenger ? travelTime(x - from.x, y - from.y, z - from.z, speed) : 0;
  if (gap > SILENCE) m.catchUpUntil = clock + SILENCE;
  let credit = (clock <= m.catchUpUntil || m.credit < MAX_CREDIT ? m.credit : MAX_CREDIT) + gap;
  // A death is a silence, and the player may have died at their spawn point.
  const mayHaveDied = gap > SILENCE && now - m.spawnedAt > SILENCE;
  let respawned = mayHaveDied && isAtSpawn(player, here, NEAR + (FOOT_SPEED * gap) / 1000);

  if (cost <= gap) {
    credit -= cost;
  } else if (
    isTrusted(player) ||
    (from.z < BELOW_THE_MAP && z > from.z) ||
    wasSentTo(m.destinations, here, speed, clock, now) ||
    (speed >= VEHICLE_SPEED && wasSentTo(m.vehicleDestinations, here, speed, clock, now))
  ) {
    credit = Math.max(credit, MAX_CREDIT);
  } else if (cost > credit || distance(from, here) > here.radius) {
    // A sync that was delayed shows a place where the player has been. It changes nothing.
    if (wasNear(player, here)) return respawned;
    respawned = isAtSpawn(player, here, here.radius);
    if (!respawned && cost > credit) {
      suspect(player, m, from, here, cost > gap + MAX_CREDIT ? "teleport" : "speed", gap);
    }
    credit = respawned || cost > credit ? MAX_CREDIT : credit - cost;
  } else {
    credit -= cost;
  }
  m.credit = credit;
  m.checkedAt = now;
  append(m.trail, here, clock);

  while (m.doubts.length > 0 && m.doubts[0].due <= clock) {
    const doubt = m.doubts.shift();
    if (doubt) accuse(player, doubt.cheat, doubt.detail);
  }
  return respawned;
}

/** Expects a player who has spawned at the server's position for them. */
export function resetMovement(player: Player): void {
  const m = movementOf(player.id);
  const pos = GetPlayerPos(player.id);
  // The report may be late, so the player may have moved on since their last sync.
  const sentAt = Math.max(m.checkedAt, GetTickCount() - MAX_LAG);
  if (pos) expectAt(player.id, m.destinations, pos, { sentAt });
  for (const spawn of spawnsOf(player)) expectAt(player.id, m.destinations, spawn.pos, { sentAt });
  m.doubts = [];
  m.spawnedAt = GetTickCount();
}

InterceptRPC("SetPlayerPos", (id, { pos }) => expectAt(id, movementOf(id).destinations, pos), LAST);
InterceptRPC(
  "SetPlayerPosFindZ",
  (id, { pos }) => expectAt(id, movementOf(id).destinations, pos, { anyHeight: true }),
  LAST,
);
InterceptRPC(
  "SetVehiclePos",
  (id, { pos }) => expectAt(id, movementOf(id).vehicleDestinations, pos),
  LAST,
);
InterceptRPC(
  "PutPlayerInVehicle",
  (id, { vehicle }) => {
    const pos = GetVehiclePos(vehicle);
    if (pos) expectAt(id, movementOf(id).destinations, pos, { radius: VEHICLE_LAG });
  },
  LAST,
);

function allowPush(id: PlayerId, { velocity }: { velocity: Vector }): void {
  const { clock } = playerOf(id);
  const { pushed } = movementOf(id);
  const speed = Math.hypot(velocity.x, velocity.y, velocity.z) * FRAMES_PER_SECOND;
  pushed.speed = clock <= pushed.until ? Math.max(pushed.speed, speed) : speed;
  pushed.until = clock + MAX_LAG;
}
InterceptRPC("SetPlayerVelocity", allowPush, LAST);
InterceptRPC("SetVehicleVelocity", allowPush, { ...LAST, where: { angular: false } });

// The game's doors and tuning garages move the player. Their report may come before or after.
InterceptRPC("InteriorChanged", (id) => {
  const m = movementOf(id);
  m.doorUntil = playerOf(id).clock + MAX_LAG;
  m.doubts = m.doubts.filter((doubt) => !doubt.mayBeDoor);
});
