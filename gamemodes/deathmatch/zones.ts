import { round } from "./round";
import { TEAMS, type Team, teamOf } from "./teams";

const CAPTURE_SECONDS = 10;
/** A held zone scores one point this often. */
const INCOME_SECONDS = 30;
const HALF_WIDTH = 35;
const NEUTRAL = 0xffffffff;

const free = () => ({ owner: NO_TEAM, heldFor: 0, attacker: NO_TEAM, attackedFor: 0 });

const ZONES = [
  { name: "Pink Swan", x: 2057, y: 1165 },
  { name: "High Roller", x: 2057, y: 1340 },
  { name: "Royal Casino", x: 2057, y: 1505 },
].map(({ name, x, y }) => {
  const corners = [x - HALF_WIDTH, y - HALF_WIDTH, x + HALF_WIDTH, y + HALF_WIDTH] as const;
  return {
    name,
    shade: GangZoneCreate(...corners),
    area: CreateDynamicRectangle(...corners),
    // Keyed by name, so that a reload may add or reorder zones.
    state: system.state(`zone ${name}`, free),
  };
});

type Zone = (typeof ZONES)[number];

const tint = (teamid: number) => ((TEAMS[teamid]?.colour ?? NEUTRAL) & ~0xff) | 0x80;

function paint(playerid: PlayerId, { shade, state }: Zone) {
  GangZoneShowForPlayer(playerid, shade, tint(state.owner));
  if (state.attacker !== NO_TEAM) GangZoneFlashForPlayer(playerid, shade, tint(state.attacker));
}

function change(zone: Zone, changes: Partial<Zone["state"]>) {
  Object.assign(zone.state, changes);
  for (const playerid of GetPlayers()) paint(playerid, zone);
}

/** Returns the team that is alone in the zone, if there is one. */
function occupier(zone: Zone): Team | undefined {
  const inside = GetPlayers().filter(
    (playerid) => IsPlayerSpawned(playerid) && IsPlayerInDynamicArea(playerid, zone.area),
  );
  const teams = [...new Set(inside.map(teamOf))];
  return teams.length === 1 ? teams[0] : undefined;
}

/** Plays one second. */
export function contestZones() {
  for (const zone of ZONES) {
    const { state } = zone;
    if (state.owner !== NO_TEAM && ++state.heldFor % INCOME_SECONDS === 0) {
      round.points[state.owner]++;
    }

    const team = occupier(zone);
    const attacker = team && team.id !== state.owner ? team.id : NO_TEAM;
    if (attacker !== state.attacker) {
      change(zone, { attacker, attackedFor: 0 });
    } else if (team?.id === attacker && ++state.attackedFor >= CAPTURE_SECONDS) {
      change(zone, { ...free(), owner: team.id });
      SendClientMessageToAll(team.colour, `The ${team.name} have taken the ${zone.name}.`);
    }
  }
}

export function freeZones() {
  for (const zone of ZONES) change(zone, free());
}

function showZones(playerid: PlayerId) {
  for (const zone of ZONES) paint(playerid, zone);
}

OnPlayerConnect(showZones);
OnPlayerResume(showZones);
