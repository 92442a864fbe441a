// The simulation's gamemode. It tells the test what it sees through note(), and misbehaves on purpose.
import { chance, game, nameOf, note, pick, sleep, upTo } from "./common.js";
import { change, describe, version } from "./world.js";

const misbehave = (p) => !game.calm && chance(p);
const maybeThrow = (p) => {
  if (misbehave(p)) throw new Error("on purpose");
};

function kick(id) {
  if (id === undefined || game.calm || nameOf(id) === "Veteran") return;
  note("kick", nameOf(id));
  Kick(id);
}

system.start(() => (misbehave(0.3) ? sleep(upTo(800)) : undefined));
system.start(() => void (version.loaded = true));
system.stop(() => (misbehave(0.3) ? sleep(upTo(800)) : undefined));

OnPlayerJoining(async ({ name }) => {
  if (name === "Veteran") return;
  if (misbehave(0.3)) await sleep(upTo(1500));
  maybeThrow(0.02);
  return misbehave(0.02) ? "Not today." : undefined;
});

const marks = system.playerState("marks", () => ({ count: 0 }));
OnPlayerConnect((id) => {
  const traces = [marks(id).count++, GetPlayerScore(id), GetPlayerMoney(id), GetPlayerVirtualWorld(id), GetPlayerVehicleID(id), GetModStreams(id).length];
  note("connect", nameOf(id), id, traces.join(""));
  if (misbehave(0.03)) kick(id);
  maybeThrow(0.1);
});
OnPlayerDisconnect((id, reason) => {
  note("disconnect", nameOf(id), reason);
  if (misbehave(0.05)) kick(pick(GetPlayers()));
  for (const stream of GetModStreams(id)) if (misbehave(0.5)) TransferModStream(stream, pick(GetPlayers()));
  maybeThrow(0.2);
});
OnPlayerSpawn(() => maybeThrow(0.1));

// Each payload starts with its number.
const unlimited = { max_size: 65535, rate_limit: 0 };
HandleCustomRPC(200, (rpc) => {
  const echoed = SendCustomRPC(rpc.playerid, 201, rpc.payload);
  note("reliable", nameOf(rpc.playerid), rpc.reader.read_uint32(), rpc.size, echoed);
  if (rpc.size > 4 && misbehave(0.005)) kick(rpc.playerid);
  if (rpc.size > 4) maybeThrow(0.03);
}, unlimited);
HandleCustomRPC(203, (rpc) => note("limited", nameOf(rpc.playerid), rpc.reader.read_uint32(), rpc.size), { max_size: 64, rate_limit: 5 });
HandleCustomRPC(204, (rpc) => {
  note("unreliable", nameOf(rpc.playerid), rpc.reader.read_uint32());
  SendCustomRPC(rpc.playerid, 205, rpc.payload, { reliable: false });
}, unlimited);
OnRPCDropped((id, rpc, reason, count) => {
  note("dropped", nameOf(id), rpc, count, reason);
  maybeThrow(0.1);
});

function push(target) {
  const size = chance(0.02) ? 4 + upTo(65531) : 4 + upTo(600);
  const queued = SendCustomRPC(target, 202, RPCPack("u32", ++game.pushed, "bytes", new Uint8Array(size - 4)));
  const all = target === -1 ? GetPlayers() : [target];
  if (queued > 0) for (const id of all) note("pushed", nameOf(id), game.pushed, size, +(queued === all.length));
}

// Counts what is under way, by kind and name, until the function that it returns is called.
// A mod that is loaded again has ended all that, though its handlers go on.
const open = new Map();
OnClientModReady((id) => open.delete(nameOf(id)));
function begin(kind, name) {
  if (!open.has(name)) open.set(name, { uploads: new Set(), calls: new Set() });
  const all = open.get(name)[kind];
  const end = () => all.delete(end);
  all.add(end);
  // The script hears of an end a moment after it.
  setTimeout(() => note(kind, name, all.size), 2);
  return end;
}

HandleBlob("photo", async (id, offer) => {
  const name = nameOf(id);
  if (misbehave(0.1)) return;
  const end = begin("uploads", name);
  if (misbehave(0.1)) setTimeout(() => offer.cancel() && end(), upTo(500));
  const data = await offer.accept().finally(end);
  note("uploaded", name, offer.meta[0]);
  maybeThrow(0.1);
  if (nameOf(id) === name) await SendBlob(id, "photo", data, { meta: offer.meta }).catch(() => {});
}, { max_size: 100_000, rate_limit: 0 });

HandleModCall("echo", async (id, payload) => {
  await sleep(upTo(900)).finally(begin("calls", nameOf(id)));
  maybeThrow(0.1);
  return payload;
}, { rate_limit: 0 });

async function call(id) {
  const [name, payload] = [nameOf(id), RPCPack("u32", upTo(1e9))];
  const result = await CallMod(id, "echo", payload, { timeout_ms: 3000 }).catch(() => null);
  if (result) note("answered", name, +(RPCHex(result) === RPCHex(payload)));
}

DefineModStream("voice", { max_size: 32, audience: "nearby", distance: 100 });
DefineModStream("cart", { max_size: 32, reliable: true, transferable: true, rate_limit: 0, audience: pick(["everyone", "world"]) });
OnModStreamStart(() => maybeThrow(0.05));
OnModStreamTransfer(() => maybeThrow(0.1));
OnModStreamEnd(() => maybeThrow(0.1));

function changeStream(id) {
  const stream = pick(GetModStreams());
  if (stream === undefined) return;
  if (GetModStream(stream).owner === INVALID_PLAYER_ID) WriteModStream(stream, RPCPack("u32", upTo(1e9)));
  pick([PauseModStream, ResumeModStream, ResumeModStream, StopModStream, (s) => TransferModStream(s, id)])(stream);
}

function tick() {
  if (game.calm) return;
  setTimeout(tick, 100);
  const id = pick(GetPlayers());
  if (id === undefined) return;
  change(id);
  if (chance(0.5)) push(chance(0.2) ? -1 : id);
  if (chance(0.003)) for (let i = 0; i < 150; i++) push(id);
  if (chance(0.1)) call(id);
  if (chance(0.05)) changeStream(id);
  if (chance(0.005)) kick(id);
  maybeThrow(0.02);
}
setTimeout(tick, 100);

globalThis.calm = () => (game.calm = true);
globalThis.storm = () => {
  game.calm = false;
  setTimeout(tick, 100);
};
globalThis.describe = () => {
  for (const id of GetPlayers()) note("view", nameOf(id), describe(id).join("|"));
  return true;
};
