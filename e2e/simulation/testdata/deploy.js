// One of three scripts that are deployed again and again. The test defines SCRIPT, VERSION, BROKEN and CALM.
const upTo = (n) => Math.floor(Math.random() * (n + 1));
const chance = (p) => Math.random() < p;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const note = (kind, ...numbers) => console.debug(`note ${kind} ${[SCRIPT, ...numbers].join(" ")}`);
const game = system.state("game", () => ({ owned: new Set(), runs: [] }));
const misbehave = (p) => VERSION > 0 && !CALM && chance(p);

// A thing is a vehicle and an object, whose models tell the script and the thing's number.
function create(thing, x) {
  const model = SCRIPT * 10 + thing;
  return [CreateVehicle(400 + model, x, 0, 3, 0, 1, 1, -1), CreateObject(1000 + model, x, 0, 3, 0, 0, 0)];
}

// Things 0 to 4 are somewhere else each time, so only a key finds them. 5 to 7 are found by their arguments.
const ids = new Map();
function place(thing) {
  ids.set(thing, thing < 5 ? system.keyed(`thing:${thing}`, () => create(thing, upTo(1000))) : create(thing, 0));
}
game.owned.forEach(place);
create(8 + (VERSION % 2), 0);

function trade(thing) {
  if (game.owned.delete(thing)) {
    DestroyVehicle(ids.get(thing)[0]);
    DestroyObject(ids.get(thing)[1]);
    note("sold", thing);
  } else {
    game.owned.add(thing);
    place(thing);
    note("bought", thing);
  }
}

const job = system.task("job", ({ serial }) => {
  note("ran", serial, VERSION);
  if (!CALM && chance(0.2)) addJob();
  if (chance(0.05)) throw new Error("on purpose");
});

function addJob() {
  const [serial, ms, players] = [upTo(1e12), 1 + upTo(3000), GetPlayers()];
  const player = chance(0.3) ? players[upTo(players.length - 1)] : undefined;
  game.runs.push({ serial, id: job.after(ms, { serial }, { player }) });
  note("added", serial, ms, player === undefined ? 0 : GetPlayerSession(player));
}

function cancelJob() {
  const run = game.runs.splice(-1 - upTo(3), 1)[0];
  if (run) note("cancelled", run.serial, +job.cancel(run.id));
}

const beat = system.task("beat", () => note("beat", beat.pending().length));
beat.every(700);

const login = system.flow("login", async (id) => {
  for (const body of ["Name?", "Password?"]) if (!(await ShowDialog(id, { body }))) return;
  note("login", GetPlayerSession(id));
});
const greet = (id) => CreatePlayerObject(id, 2000 + SCRIPT, 0, 0, 3, 0, 0, 0);
OnPlayerResume(greet);
OnPlayerConnect((id) => {
  greet(id);
  if (SCRIPT === 0) login.start(id);
});

function act() {
  if (CALM) return;
  if (chance(0.3)) trade(upTo(7));
  if (chance(0.5)) addJob();
  if (chance(0.1)) cancelJob();
}

system.stop(() => note("stopping"));
system.stop(() => (misbehave(0.3) ? sleep(upTo(500)) : undefined));
system.start(() => (misbehave(0.3) ? sleep(upTo(500)) : undefined));
system.start(() => {
  // The last version that worked fails too at times, which leaves the script off.
  if (BROKEN || misbehave(0.15)) {
    note("failed");
    job.cancelAll();
    job.after(1, { serial: -1 });
    throw new Error("on purpose");
  }
  note("loaded", VERSION);
  setInterval(act, 100);
});
