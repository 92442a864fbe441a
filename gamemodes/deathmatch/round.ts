import { TEAMS, teamOf } from "./teams";

const ROUND_MS = 10 * 60_000;
const BREAK_MS = 10_000;

const fresh = (number: number) => ({
  number,
  /** False during the break after the round. */
  playing: true,
  endsAt: GetTickCount() + ROUND_MS,
  /** By team id. */
  points: TEAMS.map(() => 0),
});

export const round = system.state("round", () => fresh(1));

/** The seconds left in the round, or in the break. */
export const secondsLeft = () => Math.max(0, Math.round((round.endsAt - GetTickCount()) / 1000));

export function endRound() {
  round.playing = false;
  round.endsAt = GetTickCount() + BREAK_MS;

  const best = Math.max(...round.points);
  const winners = TEAMS.filter((team) => round.points[team.id] === best);
  const result = winners.length === 1 ? `The ${winners[0].name} win` : "A draw";
  SendClientMessageToAll(
    -1,
    `Round ${round.number} is over. ${result}, ${round.points.join(":")}.`,
  );
  GameTextForAll(result, BREAK_MS / 2, 3);
  for (const playerid of GetPlayers().filter(IsPlayerSpawned)) {
    TogglePlayerControllable(playerid, false);
  }
}

export function startRound() {
  Object.assign(round, fresh(round.number + 1));
  SendClientMessageToAll(-1, `Round ${round.number} begins.`);
  // Dead players respawn by themselves.
  for (const playerid of GetPlayers().filter(IsPlayerSpawned).filter(teamOf)) {
    TogglePlayerControllable(playerid, true);
    SpawnPlayer(playerid);
  }
}

OnPlayerSpawn((playerid) => {
  SetPlayerHealth(playerid, 100);
  SetPlayerArmour(playerid, 50);
  if (!round.playing) TogglePlayerControllable(playerid, false);
});
