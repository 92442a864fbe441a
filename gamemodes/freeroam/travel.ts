import { tell } from "./chat";
import { choose } from "./choose";

export const PLACES = {
  strip: { name: "The Strip", x: 1958.33, y: 1343.12, z: 15.36, angle: 270 },
  grove: { name: "Grove Street", x: 2485.25, y: -1684.72, z: 13.51, angle: 0 },
  docks: { name: "Ocean Docks", x: 2768.71, y: -2436.23, z: 13.65, angle: 90 },
  doherty: { name: "Doherty Garage", x: -2029.89, y: 157.94, z: 28.84, angle: 180 },
  bayside: { name: "Bayside Marina", x: -2261.72, y: 2290.56, z: 4.82, angle: 0 },
  airstrip: { name: "Verdant Meadows", x: 403.45, y: 2466.15, z: 16.51, angle: 115 },
};
const KEYS = Object.keys(PLACES) as (keyof typeof PLACES)[];

/** A driver takes the vehicle and its passengers along. */
function teleport(playerid: PlayerId, { x, y, z }: Vector, angle: number, interior: number) {
  SetPlayerInterior(playerid, interior);
  const vehicleid = GetPlayerVehicleID(playerid);
  if (vehicleid && GetVehicleDriver(vehicleid) === playerid) {
    LinkVehicleToInterior(vehicleid, interior);
    SetVehiclePos(vehicleid, x, y, z);
    SetVehicleZAngle(vehicleid, angle);
  } else {
    SetPlayerPos(playerid, x, y, z);
    SetPlayerFacingAngle(playerid, angle);
  }
  SetCameraBehindPlayer(playerid);
}

Command(
  "tp",
  { "place?": KEYS },
  async (playerid, { place }) => {
    place ??= await choose(playerid, "Teleport", KEYS, (key) => [PLACES[key].name, `/tp ${key}`]);
    if (!place) return;
    const goal = PLACES[place];
    teleport(playerid, goal, goal.angle, 0);
    GameTextForPlayer(playerid, goal.name, 2000, 1);
  },
  { description: "Travel to a place", allow: IsPlayerSpawned },
);

Command(
  "goto",
  { player: "player" },
  (playerid, { player }) => {
    const pos = GetPlayerPos(player);
    if (!pos || !IsPlayerSpawned(player)) return tell(playerid, "That player has not spawned.");
    teleport(playerid, { ...pos, x: pos.x + 3 }, 90, GetPlayerInterior(player) ?? 0);
    tell(player, `${GetPlayerName(playerid)} has come to you.`);
  },
  { description: "Travel to a player", allow: IsPlayerSpawned, cooldown_ms: 5000 },
);
