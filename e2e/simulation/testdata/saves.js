// The gamemode of database_test.go. Each fact says what it has asked for, or what it finds.
const fact = (...words) => console.log(`fact ${words.join(" ")};`);

function insert() {
  const what = Math.random().toString(36).slice(2, 8);
  fact("inserts", what);
  return DB.exec`insert into log (what) values (${what})`;
}

const stats = Store.playerRecord("p", () => ({ score: 0 }), {
  interval: 3000,
  onLoad(id, record) {
    fact("loaded", GetPlayerName(id), record.score);
    SetPlayerScore(id, record.score);
  },
  onSave(id, record) {
    record.score = GetPlayerScore(id);
  },
});

system.start(async () => {
  await Store.update("starts", (n) => n + 1);
  setTimeout(() => fact("runs", EDITION), 1000);
});

system.stop(async () => {
  await insert();
});

OnPlayerConnect((id) => {
  fact("came");
  if (Math.random() < 0.1) Kick(id);
});

OnPlayerDisconnect(async (id) => {
  const name = GetPlayerName(id);
  await insert();
  await Store.set(`visits:${name}`, (await Store.get(`visits:${name}`)) + 1);
  fact("saved");
});

HandleCustomRPC(200, ({ playerid, payload: [kind] }) => {
  if (kind === 0) {
    insert();
  } else if (kind === 1) {
    fact("updates");
    Store.update("count", (n) => n + 1);
  } else if (stats(playerid)) {
    SetPlayerScore(playerid, GetPlayerScore(playerid) + 1);
    fact("scored", GetPlayerName(playerid), GetPlayerScore(playerid));
  }
});

globalThis.report = async () => {
  fact("rows", ...(await DB.query`select what from log order by n`).map((row) => row.what));
  fact("count", (await Store.get("count")) ?? 0);
  for (const name of ["Ann", "Bob", "Cat"]) {
    fact("loaded", name, (await Store.get(`p:${name.toLowerCase()}`))?.score ?? 0);
  }
  fact("end");
};
