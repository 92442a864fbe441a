// A gamemode that does all that an anti-cheat could mistake for cheating.

const random = (n) => Math.floor(Math.random() * n);
const spot = () => [random(2000) - 1000, random(2000) - 1000, 3];

globalThis.accused = [];
system.expose("anticheat.detected", (id, cheat, detail) => {
  accused.push({ name: GetPlayerName(id), cheat, detail });
});

// No interceptor sees what an outgoing one sends. So this changes a bot as its own game would,
// or as a cheat program would.
let unseenWork = null;
InterceptRPC(
  "ClientMessage",
  () => {
    unseenWork();
    return false;
  },
  { where: { text: "unseen" } },
);
globalThis.unseen = (id, work) => {
  unseenWork = work;
  SendClientMessage(id, -1, "unseen");
};

AddPlayerClass(0, 0, 0, 3, 0, WEAPON_DEAGLE, 30);
AddPlayerClass(1, 900, 900, 3, 0, WEAPON_AK47, 60, WEAPON_KNIFE, 1);

const vehicleGifts = new Map([
  [416, (id) => SetPlayerHealth(id, 100)],
  [427, (id) => SetPlayerArmour(id, 100)],
  [457, (id) => GivePlayerWeapon(id, WEAPON_GOLFCLUB, 1)],
  [596, (id) => GivePlayerWeapon(id, WEAPON_SHOTGUN, 5)],
  [520, () => {}],
]);
const cars = [...vehicleGifts.keys()].map((model, i) => CreateVehicle(model, 4 * i, 6, 3, 0, 1, 1, -1));
OnPlayerStateChange((id, state) => {
  if (state !== PLAYER_STATE_DRIVER) return;
  unseen(id, () => vehicleGifts.get(GetVehicleModel(GetPlayerVehicleID(id)))(id));
});

const pickupGifts = [
  [1240, (id) => SetPlayerHealth(id, 100)],
  [1242, (id) => SetPlayerArmour(id, 100)],
  [356, (id) => GivePlayerWeapon(id, WEAPON_M4, 80)],
];
const pickups = new Map(pickupGifts.map(([model, give], i) => [CreatePickup(model, 2, 4 * i, -6, 3, 0), give]));
OnPlayerPickUpPickup((id, pickup) => {
  unseen(id, () => pickups.get(pickup)(id));
});

Command("drink", {}, (id) => unseen(id, () => SetPlayerHealth(id, 100)));

OnPlayerSpawn((id) => {
  if (random(2)) return;
  ResetPlayerWeapons(id);
  GivePlayerWeapon(id, WEAPON_MP5, 40);
  SetPlayerArmour(id, 50);
  if (random(2)) SetPlayerPos(id, ...spot());
});

const orders = [
  (id) => SetPlayerPos(id, ...spot()),
  (id) => SetPlayerPos(id, 0, 0, 3),
  (id) => SetPlayerPos(id, 5, 0, 3),
  (id) => SetPlayerPos(id, random(100), 0, 400),
  (id) => SetPlayerPosFindZ(id, ...spot()),
  (id) => SetVehiclePos(GetPlayerVehicleID(id), ...spot()),
  () => SetVehiclePos(cars[random(cars.length)], random(10), 6, 3),
  (id) => PutPlayerInVehicle(id, cars[random(cars.length)], random(2)),
  (id) => RemovePlayerFromVehicle(id),
  (id) => SetPlayerHealth(id, [0, 20, 55.5, 100, 200, Infinity][random(6)]),
  (id) => SetPlayerHealth(id, GetPlayerHealth(id) - 5),
  (id) => SetPlayerArmour(id, random(101)),
  (id) => GivePlayerWeapon(id, 22 + random(13), random(50)),
  (id) => SetPlayerAmmo(id, GetPlayerWeapon(id), random(20)),
  (id) => ResetPlayerWeapons(id),
  (id) => SetPlayerTeam(id, [1, NO_TEAM][random(2)]),
  (id) => SetSpawnInfo(id, NO_TEAM, 0, ...spot(), 0, WEAPON_SAWEDOFF, 20),
  (id) => {
    SpawnPlayer(id);
    SetPlayerArmour(id, 80);
    GivePlayerWeapon(id, WEAPON_RIFLE, 10);
  },
  (id) => {
    TogglePlayerSpectating(id, true);
    setTimeout(() => TogglePlayerSpectating(id, false), random(3000));
  },
];
Command("order", {}, (id) => orders[random(orders.length)](id));
