// Changes the world at random, and says what each player should see of it. Play keeps to two
// sites that are far apart, so that what is in sight is plain without asking the streamer.
import { chance, game, nameOf, pick, upTo } from "./common.js";

const spot = () => [(chance(0.2) ? 1000 : 0) + upTo(30), upTo(30), 3];
const someWorld = () => (chance(0.15) ? 1 : 0);
const xyz = ({ x, y, z }) => [x, y, z];
const screen = system.playerState("screen", () => ({ texts: new Map(), zones: new Map(), checkpoint: null }));

// Each kind is made at a place, and returns its id.
const kinds = {
  vehicle: { make: (t) => CreateVehicle(400 + 5 * (t.tag % 3), ...t.pos, 0, 1, 1, -1), end: DestroyVehicle },
  object: { make: (t) => CreateObject(1000 + t.tag, ...t.pos, 0, 0, 0), end: DestroyObject },
  actor: { make: (t) => CreateActor(1 + t.tag, ...t.pos, 0), end: DestroyActor },
  pickup: { make: (t) => CreatePickup(1200 + t.tag, 1, ...t.pos, t.world), end: DestroyPickup },
  label: { make: (t) => Create3DTextLabel(`t${t.tag}`, -1, ...t.pos, 150, t.world), end: Delete3DTextLabel },
  text: { make: (t) => TextDrawCreate(9, 9, `t${t.tag}`), end: TextDrawDestroy },
  zone: { make: () => GangZoneCreate(0, 0, 9, 9), end: GangZoneDestroy },
};
function make(kind, tag, pos, world) {
  const thing = { kind, tag, pos, world };
  thing.id = kinds[kind].make(thing);
  return thing;
}

// A reload takes over some of these, and destroys the others.
const declared = [];
for (const kind of ["vehicle", "object", "actor", "pickup", "label"]) {
  for (const tag of [0, 1]) if (chance(0.7)) declared.push(make(kind, tag, [9 * tag, 9, 3], 0));
}
AddPlayerClass(7, 5, 5, 3, 0, 24, 500);
AddPlayerClass(9, 1005, 5, 3, 0);

const all = (kind) => declared.concat(game.things).filter((t) => t.kind === kind);
const on = (kind, action) => (id) => {
  const thing = pick(all(kind));
  if (thing) action(thing.id, id, thing);
};
const create = () => game.things.push(make(pick(Object.keys(kinds)), upTo(60), spot(), someWorld()));

// A glide that a load declares can be stopped by the next one, and a bot is at its end at once.
export const version = { loaded: false };
const glide = (object, to) => version.loaded && MoveObject(object, ...to, 700);

function destroy() {
  const [thing] = game.things.splice(upTo(game.things.length), 1);
  if (!thing) return;
  kinds[thing.kind].end(thing.id);
  for (const id of GetPlayers()) screen(id)[`${thing.kind}s`]?.delete(thing.id);
}

const actions = [
  create, create, create, create, destroy, destroy,
  on("vehicle", (v) => SetVehiclePos(v, ...spot())),
  on("vehicle", (v) => SetVehicleHealth(v, 400 + upTo(600))),
  on("vehicle", (v) => SetVehicleVirtualWorld(v, someWorld())),
  on("vehicle", (v) => SetVehicleToRespawn(v)),
  on("vehicle", (v, id) => PutPlayerInVehicle(id, v, upTo(1))),
  on("object", (o) => [StopObject(o), SetObjectPos(o, ...spot())]), // or the glide would go on
  on("object", (o) => glide(o, spot())),
  on("actor", (a) => SetActorPos(a, ...spot())),
  on("actor", (a) => SetActorVirtualWorld(a, someWorld())),
  on("label", (l, _, thing) => Update3DTextLabelText(l, -1, `t${(thing.tag = declared.includes(thing) ? thing.tag : upTo(60))}`)),
  on("text", (t, id, thing) => TextDrawShowForPlayer(id, t) && screen(id).texts.set(t, thing.tag)),
  on("text", (t, id) => TextDrawHideForPlayer(id, t) && screen(id).texts.delete(t)),
  on("zone", (z, id, thing) => GangZoneShowForPlayer(id, z, thing.tag) && screen(id).zones.set(z, thing.tag)),
  (id) => SetPlayerCheckpoint(id, ...(screen(id).checkpoint = spot()), 2),
  (id) => DisablePlayerCheckpoint(id) && (screen(id).checkpoint = null),
  // An answer that crosses a second dialog with the same id would count for that one.
  (id) => ShowPlayerDialog(id, 100 * (game.dialogs++ % 300) + upTo(99), 0, "title", "body", "ok", ""),
  (id) => SetPlayerPos(id, ...spot()),
  (id) => SetPlayerVirtualWorld(id, someWorld()),
  (id) => SetPlayerInterior(id, upTo(3)),
  (id) => SetPlayerHealth(id, chance(0.2) ? 0 : 100),
  (id) => SetPlayerSkin(id, 1 + upTo(60)),
  (id) => SetPlayerTeam(id, upTo(3)),
  (id) => SetPlayerColor(id, 1 + upTo(1e6)),
  (id) => SetPlayerScore(id, 1 + upTo(99)),
  (id) => GivePlayerMoney(id, 1 + upTo(99)),
];
export const change = (id) => pick(actions)(id);

// A change of skin that crosses a spawn on the wire is undone at the server's end only.
OnPlayerSpawn((id) => SetPlayerSkin(id, GetPlayerSkin(id)));

// Where a driver left a vehicle is told by sync alone, and the last sync may be lost.
OnPlayerStateChange((id, state) => {
  if (state === PLAYER_STATE_DRIVER) game.driven.add(GetPlayerVehicleID(id));
});

const place = (pos) => pos.map((v) => Math.floor(v + 0.5)).join();
const seat = (id) => (GetPlayerVehicleID(id) ? `${GetPlayerVehicleID(id)}/${GetPlayerVehicleSeat(id)}` : place(xyz(GetPlayerPos(id))));
const body = (id) => `${seat(id)} skin ${GetPlayerSkin(id)} team ${GetPlayerTeam(id)}`;

// describe must match the function of that name in view_test.go.
export function describe(id) {
  const [here, world] = [GetPlayerPos(id), GetPlayerVirtualWorld(id)];
  const near = ([x], itsWorld) => itsWorld === world && Math.abs(x - here.x) < 200;
  const lines = [`self ${body(id)} health ${GetPlayerHealth(id)} money ${GetPlayerMoney(id)} interior ${GetPlayerInterior(id)}`];
  for (const other of GetPlayers()) {
    lines.push(`score ${other} ${nameOf(other)} ${GetPlayerScore(other)} colour ${GetPlayerColor(other) >>> 0}`);
    if (other !== id && near(xyz(GetPlayerPos(other)), GetPlayerVirtualWorld(other))) lines.push(`player ${other} ${body(other)}`);
  }
  for (const { kind, id: n, tag, pos, world: itsWorld } of declared.concat(game.things)) {
    if (kind === "vehicle" && (GetPlayerVehicleID(id) === n || near(xyz(GetVehiclePos(n)), GetVehicleVirtualWorld(n)))) {
      const state = game.driven.has(n) ? "*" : `${place(xyz(GetVehiclePos(n)))} health ${GetVehicleHealth(n)}`;
      lines.push(`vehicle ${n} ${GetVehicleModel(n)} ${state}`);
    }
    if (kind === "object") lines.push(`object ${n} ${GetObjectModel(n)} ${place(xyz(GetObjectPos(n)))}`);
    if (kind === "actor" && near(xyz(GetActorPos(n)), GetActorVirtualWorld(n))) lines.push(`actor ${n} ${1 + tag} ${place(xyz(GetActorPos(n)))}`);
    if (kind === "pickup" && near(pos, itsWorld)) lines.push(`pickup ${1200 + tag} ${place(pos)}`);
    if (kind === "label" && near(pos, itsWorld)) lines.push(`label t${tag} ${place(pos)}`);
  }
  const { texts, zones, checkpoint } = screen(id);
  for (const [n, tag] of texts) lines.push(`text ${n} t${tag}`);
  for (const colour of zones.values()) lines.push(`zone ${colour}`);
  if (checkpoint) lines.push(`checkpoint ${place(checkpoint)}`);
  if (GetPlayerDialogID(id) >= 0) lines.push(`dialog ${GetPlayerDialogID(id)}`);
  for (const name of GetModStreams()) {
    const { type, owner, paused, state } = GetModStream(name);
    if (owner !== id && !GetModStreamViewers(name).includes(id)) continue;
    lines.push(`stream ${name} ${type} of ${owner} paused ${paused} ${type === "cart" && owner !== id ? RPCHex(state) : "*"}`);
  }
  return lines;
}
