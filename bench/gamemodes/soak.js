// The soak test runs this after bench.js. Whatever it makes for a version or a player is left
// for the server to clean up.
for (let n = 0; n < 100; n++) {
  const [x, y] = [700 * Math.cos(n / 16), 700 * Math.sin(n / 16)];
  CreateDynamicObject(1225, x, y, 10, 0, 0, 0);
  CreateDynamicCircle(x, y, 30);
  if (n % 10 > 0) continue;
  CreateVehicle(400 + n, x, y, 10, 0, -1, -1, 60);
  CreateObject(1225, x, y, 12, 0, 0, 0);
  CreatePickup(1240, 2, x, y, 10);
  CreateActor(7, x, y, 10, 0);
  Create3DTextLabel(`Stop ${n}`, 0xffffffff, x, y, 11, 40, 0);
}
const banner = TextDrawCreate(20, 420, "Soak");
const zone = GangZoneCreate(-100, -100, 100, 100);
const notesOf = system.playerState("soak", () => ({ areas: 0, padding: new Uint8Array(1024) }));

OnPlayerJoining(async (info) => (await Store.get(`banned:${info.name}`)) === null);

OnPlayerConnect(async (playerid) => {
  TextDrawShowForPlayer(playerid, banner);
  GangZoneShowForPlayer(playerid, zone, 0xff000080);
  const name = CreatePlayerTextDraw(playerid, 20, 400, GetPlayerName(playerid) ?? "");
  if (name !== null) PlayerTextDrawShow(playerid, name);
  CreatePlayerObject(playerid, 1225, 0, 0, 10, 0, 0, 0);
  CreateDynamicPickup(1240, 2, 0, 0, 10, -1, -1, playerid);
  SetPlayerCheckpoint(playerid, 0, 0, 10, 5);
  await Store.update("visits", (n) => (n ?? 0) + 1);
  // No bot answers, so this waits until the player leaves or the version ends.
  await ShowDialog(playerid, { title: "Welcome", body: "Stay a while." });
});

OnPlayerEnterDynamicArea((playerid) => {
  if (++notesOf(playerid).areas % 50 === 0) throw new Error("thrown on purpose");
});

OnPlayerDisconnect((playerid) => {
  Store.set(`areas:${playerid}`, notesOf(playerid).areas);
});

setInterval(() => Files.write("online.txt", GetPlayers().join()), 1000);
setTimeout(() => console.log("an hour without a reload"), 3_600_000);
