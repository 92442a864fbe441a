export const TEAMS = [
  {
    id: 0,
    name: "Triads",
    colour: 0xe04040ff,
    ink: "~r~",
    skins: [117, 118],
    base: { x: 2032.12, y: 1008.2, z: 10.82 },
  },
  {
    id: 1,
    name: "Mafia",
    colour: 0x4080ffff,
    ink: "~b~",
    skins: [124, 125],
    base: { x: 2075.6, y: 1666.98, z: 10.82 },
  },
];

export type Team = (typeof TEAMS)[number];

const EAST = 270;
const WEAPONS = [WEAPON_DEAGLE, 70, WEAPON_SHOTGUN, 40, WEAPON_M4, 300] as const;

const teamOfClass: Team[] = [];
for (const team of TEAMS) {
  const { x, y, z } = team.base;
  for (const skin of team.skins) {
    teamOfClass[AddPlayerClassEx(team.id, skin, x, y, z, EAST, ...WEAPONS)] = team;
  }
}

// `shown` is the team on the player's selection screen, and `joined` is the one they fight for.
const side = system.playerState("side", () => ({ shown: 0, joined: NO_TEAM }));

/** Returns nothing for somebody who is not connected, or is still choosing. */
export function teamOf(playerid: PlayerId): Team | undefined {
  return IsPlayerConnected(playerid) ? TEAMS[side(playerid).joined] : undefined;
}

const size = (team: Team) => GetPlayers().filter((playerid) => teamOf(playerid) === team).length;

OnPlayerRequestClass((playerid, classid) => {
  const team = teamOfClass[classid];
  if (!team) return false;
  Object.assign(side(playerid), { shown: team.id, joined: NO_TEAM });
  const { x, y, z } = team.base;
  SetPlayerPos(playerid, x, y, z);
  SetPlayerFacingAngle(playerid, EAST);
  SetPlayerCameraPos(playerid, x + 4, y, z + 0.6);
  SetPlayerCameraLookAt(playerid, x, y, z);
  GameTextForPlayer(playerid, team.ink + team.name, 2000, 6);
  return true;
});

OnPlayerRequestSpawn((playerid) => {
  const team = TEAMS[side(playerid).shown];
  if (TEAMS.some((other) => size(team) > size(other) + 1)) {
    SendClientMessage(playerid, team.colour, `The ${team.name} are too many. Join the others.`);
    return false;
  }
  side(playerid).joined = team.id;
  SetPlayerColor(playerid, team.colour);
  return true;
});
