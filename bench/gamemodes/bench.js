// The gamemode of every row of the benchmark. bench.pwn is the same in Pawn, as far as Pawn can.
AddPlayerClass(0, 1958.33, 1343.12, 15.36, 269.15);
LimitGlobalChatRadius(200);

const stateOf = system.playerState("bench", () => ({ car: 0, lines: 0 }));
const broadcast = new Uint8Array(256).fill(0x5a);

/** @param {number} playerid */
function giveCar(playerid) {
  const pos = GetPlayerPos(playerid);
  const state = stateOf(playerid);
  if (!pos || state.car) return;
  state.car = CreateVehicle(411, pos.x, pos.y, pos.z, 0, 1, 1, -1);
  PutPlayerInVehicle(playerid, state.car, 0);
}

OnPlayerCommandText((playerid, text) => {
  if (text.startsWith("/ping ")) {
    SendClientMessage(playerid, 0xffffffff, `pong ${text.slice(6)}`);
  } else if (text.startsWith("/car ")) {
    giveCar(playerid);
  } else if (text.startsWith("/broadcast ")) {
    SendCustomRPC(-1, 202, broadcast);
    SendClientMessage(playerid, 0xffffffff, `pong ${text.slice(11)}`);
  } else if (text.startsWith("/unreliable ")) {
    SendCustomRPC(-1, 202, broadcast, { reliable: false });
    SendClientMessage(playerid, 0xffffffff, `pong ${text.slice(12)}`);
  } else {
    return false;
  }
  return true;
});

OnPlayerText((playerid, text) => {
  stateOf(playerid).lines++;
  return !text.includes("www.");
});

OnPlayerDisconnect((playerid) => {
  const { car } = stateOf(playerid);
  if (car) DestroyVehicle(car);
});

HandleCustomRPC(200, (rpc) => {
  const item = rpc.reader.read_int32();
  const amount = rpc.reader.read_int32();
  if (rpc.reader.valid()) SendCustomRPC(rpc.playerid, 201, RPCPack("i32", item, "i32", amount));
});
