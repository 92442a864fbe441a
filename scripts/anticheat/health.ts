// The server keeps health and armour. Scripts and other players never see more than it has.

import { type Amount, highest, isSettled, lower, newAmount, set } from "./amount";
import { mayHaveGot } from "./gifts";
import { accuse, isTrusted, type Player, playerOf } from "./player";
import { LAST, MAX_LAG } from "./settings";

type Bar = "health" | "armour";

interface Bars extends Record<Bar, Amount> {
  /** Since when on the player's clock each bar has been reported too high. */
  tooHighSince: Record<Bar, number>;
  /**
   * Health plus armour, less the bullets that the client admits. It is counted apart from the
   * bars, because a sync can show a loss before the hit is reported.
   */
  afterHits: number;
  /** The server's time until which other clients may have the player's old team. */
  newTeamUntil: number;
}

const FULL = 100;
/** A sync has one byte for each bar. */
const MOST_IN_SYNC = 255;
/** The share of a reported hit that counts. The rest allows for rounding. */
const HIT_SHARE = 0.9;
const ROUNDING = 2;
const SETTERS = { health: SetPlayerHealth, armour: SetPlayerArmour };

const barsOf = system.playerState(
  "health",
  (id): Bars => ({
    health: newAmount(GetPlayerHealth(id) ?? 0, MOST_IN_SYNC),
    armour: newAmount(GetPlayerArmour(id) ?? 0, MOST_IN_SYNC),
    tooHighSince: { health: Infinity, armour: Infinity },
    afterHits: Infinity,
    newTeamUntil: 0,
  }),
);

function give(player: Player, bar: Bar, value: number): void {
  const bars = barsOf(player.id);
  set(bars[bar], Math.max(0, Math.ceil(value)), player.clock);
  bars.afterHits = bars.health.kept + bars.armour.kept;
}

/** Checks one bar, and returns the value that the server stores and relays. */
function checkBar(player: Player, bars: Bars, bar: Bar, reported: number): number {
  const amount = bars[bar];
  const { clock } = player;
  if (
    reported > amount.kept &&
    (isTrusted(player) || (reported <= FULL && mayHaveGot(player, bar)))
  ) {
    give(player, bar, reported);
  }
  if (reported <= amount.kept) {
    lower(amount, reported, clock);
    bars.tooHighSince[bar] = Infinity;
    return reported;
  }
  bars.tooHighSince[bar] = Math.min(bars.tooHighSince[bar], clock);
  // The report of a spawn, a payment or an unknown pickup may still be on its way.
  const mayBeExplained = reported <= FULL && (bar === "health" || player.joinedEarlier);
  const hasWaited = clock - bars.tooHighSince[bar] >= MAX_LAG;
  if (reported > highest(amount, clock) && (hasWaited || !mayBeExplained)) {
    const correct = (): unknown => SETTERS[bar](player.id, amount.kept);
    accuse(player, bar, `reports ${reported}, but has ${amount.kept}`, correct);
  }
  return amount.kept;
}

/** Checks a sync, and puts the server's values into it if it claims more. */
export function checkHealth(player: Player, sync: Record<Bar, number>): void {
  const bars = barsOf(player.id);
  const { health, armour } = sync;
  const isAsKept = health === bars.health.kept && armour === bars.armour.kept;
  if (isAsKept && bars.tooHighSince.health === Infinity && bars.tooHighSince.armour === Infinity)
    return;
  sync.health = checkBar(player, bars, "health", health);
  sync.armour = checkBar(player, bars, "armour", armour);
}

/** A spawn takes the health and the armour. What a script has just given may come after it. */
export function takeOldHealth(player: Player): void {
  for (const bar of ["health", "armour"] as const) {
    if (player.clock >= barsOf(player.id)[bar].settledAt) give(player, bar, 0);
  }
}

export function giveSpawnHealth(player: Player): void {
  give(player, "health", Math.max(FULL, barsOf(player.id).health.kept));
}

InterceptRPC("SetPlayerHealth", (id, m) => give(playerOf(id), "health", m.health), LAST);
InterceptRPC("SetPlayerArmour", (id, m) => give(playerOf(id), "armour", m.armour), LAST);

function noteNewTeam(id: PlayerId): void {
  barsOf(id).newTeamUntil = GetTickCount() + MAX_LAG;
}
InterceptRPC("SetPlayerTeam", (_, m) => noteNewTeam(m.player), LAST);
InterceptRPC("SetSpawnInfo", noteNewTeam, LAST);

/** A client also reports the hits of its own team, which do no harm. */
function canHurt(shooter: PlayerId, victim: PlayerId): boolean {
  if (!IsPlayerConnected(shooter) || GetPlayerState(victim) !== PLAYER_STATE_ONFOOT) return false;
  const team = GetPlayerTeam(victim);
  const areTeamsKnown =
    GetTickCount() > Math.max(barsOf(shooter).newTeamUntil, barsOf(victim).newTeamUntil);
  return areTeamsKnown && (team === NO_TEAM || team !== GetPlayerTeam(shooter));
}

InterceptRPC(
  "Damage",
  (id, hit) => {
    const { clock } = playerOf(id);
    const bars = barsOf(id);
    const { health, armour } = bars;
    if (!isSettled(health, clock) || !isSettled(armour, clock) || !canHurt(hit.player, id)) return;
    bars.afterHits -= hit.amount * HIT_SHARE;
    const missing = Math.floor(health.kept + armour.kept - bars.afterHits - ROUNDING);
    if (missing <= 0) return;
    const absorbed = Math.min(missing, armour.kept);
    lower(armour, armour.kept - absorbed, clock);
    lower(health, Math.max(0, health.kept - missing + absorbed), clock);
  },
  { where: { taken: true, weapon: { min: WEAPON_COLT45, max: WEAPON_SNIPER } } },
);
