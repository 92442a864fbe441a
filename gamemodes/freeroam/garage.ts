import { tell } from "./chat";
import { choose } from "./choose";

const MODELS = {
  infernus: 411,
  sultan: 560,
  elegy: 562,
  sandking: 495,
  nrg: 522,
  sanchez: 468,
  maverick: 487,
};
const NAMES = Object.keys(MODELS) as (keyof typeof MODELS)[];
const RESPAWN_SECONDS = 120;

// Made while loading, so a reload keeps them where they are, with their drivers.
AddStaticVehicleEx(451, 2040.05, 1319.28, 10.38, 183, -1, -1, RESPAWN_SECONDS);
AddStaticVehicleEx(429, 2040.52, 1359.28, 10.35, 177, -1, -1, RESPAWN_SECONDS);
AddStaticVehicleEx(421, 2110.41, 1398.37, 10.76, 0, -1, -1, RESPAWN_SECONDS);

// A vehicle that a command made survives a reload, so its id is kept in the state.
const garage = system.playerState("garage", () => ({ vehicleid: INVALID_VEHICLE_ID }));

function scrap(playerid: PlayerId) {
  DestroyVehicle(garage(playerid).vehicleid);
  garage(playerid).vehicleid = INVALID_VEHICLE_ID;
}

/** Seats the player in a new vehicle, which replaces their last one. */
function deliver(playerid: PlayerId, model: VehicleModel) {
  const pos = GetPlayerPos(playerid);
  if (!pos) return;
  if (GetPlayerInterior(playerid) !== 0) return tell(playerid, "Go outside first.");
  const seatedIn = GetPlayerVehicleID(playerid);
  if (seatedIn && seatedIn !== garage(playerid).vehicleid) {
    return tell(playerid, "Get out of this vehicle first.");
  }

  const angle = (seatedIn ? GetVehicleZAngle(seatedIn) : GetPlayerFacingAngle(playerid)) ?? 0;
  scrap(playerid);
  const vehicleid = CreateVehicle(model, pos.x, pos.y, pos.z + 0.5, angle, -1, -1, -1);
  garage(playerid).vehicleid = vehicleid;
  PutPlayerInVehicle(playerid, vehicleid, 0);
}

OnPlayerDisconnect(scrap);

Command(
  "car",
  { "name?": NAMES },
  async (playerid, { name }) => {
    name ??= await choose(playerid, "Vehicles", NAMES, (item) => [item]);
    if (name) deliver(playerid, MODELS[name]);
  },
  { aliases: "v", description: "Get a vehicle", allow: IsPlayerSpawned, cooldown_ms: 2000 },
);

Command("fix", {}, (playerid) => RepairVehicle(GetPlayerVehicleID(playerid) ?? 0), {
  description: "Repair the vehicle that you drive",
  allow: (playerid) => GetPlayerState(playerid) === PLAYER_STATE_DRIVER,
});
