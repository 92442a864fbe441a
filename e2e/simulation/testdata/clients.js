// A gamemode that keeps putting players into the states from which they need a way back.
const upTo = (n) => Math.floor(Math.random() * (n + 1));
const pick = (list) => list[upTo(list.length - 1)];

AddPlayerClass(7, 5, 5, 3, 0, 24, 500);
const vehicles = [431, 515, 411, 449].map((model, i) => CreateVehicle(model, 9 * i, 9, 3, 0, 1, 1, -1));
const [, truck] = vehicles;
const trailer = CreateVehicle(435, 9, 20, 3, 0, 1, 1, -1);

const waits = system.playerState("waits", () => ({ count: 0 }));
async function ask(id, options) {
  const own = waits(id);
  own.count++;
  await ShowDialog(id, options);
  own.count--;
}

const actions = [
  (id) => SpawnPlayer(id),
  (id) => SetPlayerHealth(id, 0),
  (id) => ForceClassSelection(id),
  (id) => TogglePlayerSpectating(id, true),
  (id) => TogglePlayerSpectating(id, false),
  (id) => TogglePlayerSpectating(id, false),
  (id) => PlayerSpectatePlayer(id, pick(GetPlayers())),
  (id) => PutPlayerInVehicle(id, pick(vehicles), upTo(1)),
  (id) => SetPlayerPos(id, upTo(30), upTo(30), 3),
  () => AttachTrailerToVehicle(trailer, truck),
  (id) => ask(id, { style: "input", body: "?" }),
  (id) => ask(id, { style: "list", body: ["a", "b", "c"] }),
  (id) => ask(id, { style: "tablist_headers", body: ["only a header"] }),
];
const storm = setInterval(() => GetPlayers().length > 0 && pick(actions)(pick(GetPlayers())), 150);

OnPlayerDeath((id) => {
  if (!globalThis.calmed && Math.random() < 0.2) pick(actions)(id);
});

const taps = system.playerState("taps", () => ({ count: 0 }));
OnPlayerKeyStateChange((id, keys) => {
  if (keys === KEY_CROUCH) taps(id).count++;
});

globalThis.calm = () => {
  clearInterval(storm);
  return (globalThis.calmed = true);
};
globalThis.release = (id) => void TogglePlayerSpectating(id, false);
globalThis.describe = (id) => {
  const { x, y } = GetPlayerPos(id);
  const where = GetPlayerState(id) === PLAYER_STATE_PASSENGER ? "passenger" : `${Math.round(x)},${Math.round(y)}`;
  return `alive ${IsPlayerSpawned(id)} at ${where} in ${GetPlayerVehicleID(id)} waits ${waits(id).count} taps ${taps(id).count}`;
};
