// Asks the server on a port of loopback through gamedig and samp-rcon, and prints what they make of it.
const { once } = require("node:events");
const { GameDig } = require("gamedig");
const Rcon = require("samp-rcon");

const host = "127.0.0.1";
const port = Number(process.argv[2]);

async function main() {
  for (const type of ["gtasam", "gtasao"]) {
    const timeouts = { socketTimeout: 15000, attemptTimeout: 60000, maxRetries: 3 };
    const { name, password, maxplayers, players, raw } = await GameDig.query({ type, host, port, givenPortOnly: true, ...timeouts });
    const listed = players.map((player) => `${player.name}:${player.raw.score}`);
    console.log([type, name, password, maxplayers, raw.gamemode, raw.rules.round, raw.rules.mapname, listed].join("|"));
  }

  const admin = new Rcon(host, port, "sesame");
  await once(admin, "ready");
  admin.send("hostname");
  console.log(...(await once(admin, "message")));
  admin.close();

  const [refusal] = await once(new Rcon(host, port, "guess"), "error");
  console.log(refusal.message);
}

main();
