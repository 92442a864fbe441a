// Where and with what a player spawns. The client arms itself, from what the server has sent.

import { type Player, playerOf } from "./player";
import { LAST, MAX_LAG } from "./settings";

export interface Spawn {
  pos: Vector;
  weapons: number[];
  ammo: number[];
  /** Until this time on the player's clock, the client may use it. */
  until: number;
}

const MAX_SPAWNS = 16;

const state = system.playerState("spawns", () => ({ list: [] as Spawn[] }));

/** Returns what the client may spawn with: the newest, and those that it has just replaced. */
export function spawnsOf(player: Player): Spawn[] {
  return state(player.id).list.filter(({ until }) => until >= player.clock);
}

function remember(id: PlayerId, { pos, weapons, ammo }: Stock.SetSpawnInfo): void {
  const player = playerOf(id);
  const list = spawnsOf(player).slice(1 - MAX_SPAWNS);
  for (const spawn of list) spawn.until = Math.min(spawn.until, player.clock + MAX_LAG);
  list.push({ pos: { ...pos }, weapons: [...weapons], ammo: [...ammo], until: Infinity });
  state(id).list = list;
}

InterceptRPC("SetSpawnInfo", remember, LAST);
InterceptRPC("ClassResponse", remember, { ...LAST, where: { allowed: true } });
