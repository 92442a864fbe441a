const WHITE = 0xffffffff;
const GREY = 0xaaaaaaff;

SetGameModeText("Knight");

// Everyone starts on the Strip in Las Venturas, with cars across the road.
for (const skin of [0, 7, 12, 29, 93]) {
  AddPlayerClass(skin, 1958.33, 1343.12, 15.36, 269.15, WEAPON_DEAGLE, 100);
}
AddStaticVehicleEx(451, 2040.05, 1319.28, 10.38, 183, -1, -1, 120);
AddStaticVehicleEx(429, 2040.52, 1359.28, 10.35, 177, -1, -1, 120);
AddStaticVehicleEx(411, 2074.96, 1479.21, 10.4, 0, -1, -1, 120);

OnPlayerRequestClass((playerid) => {
  SetPlayerPos(playerid, 1958.33, 1343.12, 15.36);
  SetPlayerFacingAngle(playerid, 270);
  SetPlayerCameraPos(playerid, 1962.5, 1343.12, 16);
  SetPlayerCameraLookAt(playerid, 1958.33, 1343.12, 15.36);
});

OnPlayerConnect((playerid) => {
  SendClientMessage(playerid, WHITE, "Welcome to Knight. Type /help to see the commands.");
  SendClientMessageToAll(GREY, `${GetPlayerName(playerid)} joined.`);
});

OnPlayerDisconnect((playerid) => {
  SendClientMessageToAll(GREY, `${GetPlayerName(playerid)} left.`);
});

OnPlayerDeath((playerid, killerid, reason) => {
  SendDeathMessage(killerid, playerid, reason);
  if (killerid !== INVALID_PLAYER_ID) SetPlayerScore(killerid, (GetPlayerScore(killerid) ?? 0) + 1);
});

Command(
  "players",
  {},
  (playerid) => {
    SendClientMessage(playerid, WHITE, `Online: ${GetPlayers().map(GetPlayerName).join(", ")}`);
  },
  { description: "See who is here" },
);

Command("fix", {}, (playerid) => RepairVehicle(GetPlayerVehicleID(playerid) ?? 0), {
  description: "Repair your vehicle",
  allow: IsPlayerInAnyVehicle,
});

Command("kill", {}, (playerid) => SetPlayerHealth(playerid, 0), {
  description: "Die and start again",
  allow: IsPlayerSpawned,
});

// A client mod sends two int32 on RPC 200, and gets them back on RPC 201.
HandleCustomRPC(
  200,
  (rpc) => {
    const item = rpc.reader.read_int32();
    const amount = rpc.reader.read_int32();
    if (!rpc.reader.valid()) return;
    SendCustomRPC(rpc.playerid, 201, RPCPack("i32", item, "i32", amount));
  },
  { client_mod: true },
);
