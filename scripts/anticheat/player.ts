// What all checks share: the player's clock, and the event.

import { MAX_LAG } from "./settings";

export type Cheat = "health" | "armour" | "weapon" | "ammo" | "teleport" | "speed";

export interface Player {
  id: PlayerId;
  /**
   * The milliseconds during which the player's syncs have arrived. It stands still while the
   * game is paused or the link is down, so no deadline passes then.
   */
  clock: number;
  /** The server's time of the last sync that was checked. */
  heardAt: number;
  /** The player joined before this script was loaded, so it has missed some messages. */
  joinedEarlier: boolean;
  /** Until this time on the clock, all that the client reports is believed. */
  trustedUntil: number;
  /** By cheat, the server's time before which it is not reported again. */
  quietUntil: Partial<Record<Cheat, number>>;
}

const EVENT = "anticheat.detected";
const REPEAT_AFTER = 10_000;
/** An idle client sends a sync about once a second. */
const LONGEST_TICK = 1000;

export const playerOf = system.playerState(
  "player",
  (id): Player => ({
    id,
    clock: 0,
    heardAt: GetTickCount(),
    joinedEarlier: true,
    trustedUntil: MAX_LAG,
    quietUntil: {},
  }),
);

OnPlayerConnect((id) => {
  const player = playerOf(id);
  player.joinedEarlier = false;
  player.trustedUntil = -1;
});

/** Moves the player's clock on, for a sync that has arrived. */
export function advanceClock(player: Player, now: number): void {
  const gap = now - player.heardAt;
  player.clock += Math.min(gap, LONGEST_TICK);
  player.heardAt = now;
}

export function isTrusted(player: Player): boolean {
  return player.clock <= player.trustedUntil;
}

export function trust(player: Player, ms: number): void {
  player.trustedUntil = Math.max(player.trustedUntil, player.clock + ms);
}

/** Logs a cheat and raises the event. `correct` runs first, so that the gamemode has the last word. */
export function accuse(player: Player, cheat: Cheat, detail: string, correct?: () => void): void {
  const now = GetTickCount();
  if (now < (player.quietUntil[cheat] ?? 0)) return;
  player.quietUntil[cheat] = now + REPEAT_AFTER;
  console.warn(`${GetPlayerName(player.id)} (${player.id}) is suspected of ${cheat}: ${detail}`);
  // The listener may move or disarm the player, so it runs after the check has ended.
  queueMicrotask(() => {
    correct?.();
    try {
      if (system.isExposed(EVENT)) system.call(EVENT, player.id, cheat, detail);
    } catch (error) {
      console.error(`${EVENT} failed: ${error}`);
    }
  });
}
