const WHITE = 0xffffffff;
const GREY = 0xaaaaaaff;

SetGameModeText("Knight");
AddPlayerClass(0, 1958.33, 1343.12, 15.36, 269.15);

OnPlayerConnect((playerid) => {
  SendClientMessage(playerid, WHITE, "Welcome to Knight. Type /players to see who is here.");
  SendClientMessageToAll(GREY, `${GetPlayerName(playerid)} joined.`);
});

OnPlayerDisconnect((playerid) => {
  SendClientMessageToAll(GREY, `${GetPlayerName(playerid)} left.`);
});

OnPlayerCommandText((playerid, command) => {
  if (command !== "/players") return false;
  SendClientMessage(playerid, WHITE, `Online: ${GetPlayers().map(GetPlayerName).join(", ")}`);
  return true;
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
