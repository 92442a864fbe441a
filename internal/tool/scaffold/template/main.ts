// Save this file while knightd runs: it is reloaded, and nobody is disconnected.

const WHITE = 0xffffffff;

// The ids from 186 to 253 are free for custom RPCs.
const RPC_ECHO = 200;
const RPC_ECHO_REPLY = 201;

SetGameModeText("My gamemode");
AddPlayerClass(0, 1958.33, 1343.12, 15.36, 269.15);

OnPlayerConnect((playerid) => {
  SendClientMessage(playerid, WHITE, `Welcome, ${GetPlayerName(playerid)}!`);
});

/** A client mod sends two 32-bit integers, and gets them back. */
function echo(rpc: RPC) {
  const values = RPCUnpack(rpc.payload, "i32", "i32");
  if (!values) return; // the payload was too short
  const [item, amount] = values;
  SendCustomRPC(rpc.playerid, RPC_ECHO_REPLY, RPCPack("i32", item, "i32", amount));
}

HandleCustomRPC(RPC_ECHO, echo, { client_mod: true });
