// A reload can end a login at any `await`. No step leaves anything half done, so the login is a
// flow, which the next version starts again. Its time limit is a task, which keeps its deadline.
import { enter, loginOf, type Place, STATION } from "./account";
import { dismiss, tell } from "./chat";

const FIRST_MONEY = 10_000;
const SHORTEST_PASSWORD = 8;
const TRIES = 5;
const LOCK_MINUTES = 5;
const LOGIN_LIMIT_MS = 120_000;

// While NATS is away, the player may join. Any other login of theirs is kicked at its next `sync`.
OnPlayerJoining(async ({ name }) => {
  const other = await Cluster.findPlayer(name, { elsewhere: true }).catch(() => null);
  return other && `You are already on ${other.server}.`;
});

const login = system.flow("login", runLogin);
const timeUp = system.task("login limit", (playerid: PlayerId) => {
  if (!loginOf(playerid)) dismiss(playerid, "You took too long to log in.");
});

OnPlayerConnect((playerid) => {
  TogglePlayerSpectating(playerid, true);
  timeUp.after(LOGIN_LIMIT_MS, playerid, { player: playerid });
  login.start(playerid);
});

async function runLogin(playerid: PlayerId) {
  // On a full server, this id can be another player's by the end of an `await`.
  const session = GetPlayerSession(playerid);
  const here = () => GetPlayerSession(playerid) === session;
  const refuse = (reason: string) => here() && dismiss(playerid, reason);
  try {
    const refusal = await logIn(playerid, here);
    if (refusal) refuse(refusal);
  } catch (error) {
    refuse("Accounts are out of order. Please try again later.");
    throw error;
  }
}

/** Asks until the player has logged in or left, or resolves to a reason to kick them. */
async function logIn(playerid: PlayerId, here: () => boolean) {
  const name = (GetPlayerName(playerid) ?? "").toLowerCase();
  let note = "Welcome!";
  while (true) {
    const known = await DB.one<{ hash: string }>`select hash from accounts where name = ${name}`;
    if (!here()) return;
    const answer = await ShowDialog(playerid, {
      style: "password",
      title: known ? "Log in" : "Register",
      body: [note, known ? "Enter your password." : "Choose a password for your new account."],
      buttons: ["OK", "Quit"],
    });
    if (!answer?.ok) return "Goodbye.";

    if (known) {
      if (!(await countTry(name))) return `Too many wrong passwords. Wait ${LOCK_MINUTES} minutes.`;
      if (await Password.verify(answer.text, known.hash)) break;
      note = "Wrong password.";
    } else if (answer.text.length < SHORTEST_PASSWORD) {
      note = `A password needs ${SHORTEST_PASSWORD} characters or more.`;
    } else {
      if (await register(name, answer.text)) break;
      note = "This name has just been registered.";
    }
  }

  await Store.delete(`tries:${name}`);
  if (!here()) return;
  const row = await DB.one<Place & { logins: number; money: number }>`
    update accounts set logins = logins + 1 where name = ${name}
    returning logins, money, x, y, z, angle`;
  if (!row) return "Your account has been deleted.";
  if (!here()) return;
  const { logins, money, ...place } = row;
  enter(playerid, { name, number: logins, place }, money);
  tell(playerid, "You are logged in. Try /car and /pay.");
}

async function register(name: string, password: string) {
  const hash = await Password.hash(password);
  const { x, y, z, angle } = STATION;
  const { changes } = await DB.exec`
    insert into accounts (name, hash, money, x, y, z, angle)
    values (${name}, ${hash}, ${FIRST_MONEY}, ${x}, ${y}, ${z}, ${angle}) on conflict do nothing`;
  return changes === 1;
}

/** Counts a try in the database before the check, so no quit, reload or other server resets it. */
async function countTry(name: string) {
  const now = Date.now();
  const { count } = await Store.update<{ count: number; until: number }>(`tries:${name}`, (old) =>
    old && now < old.until
      ? { count: old.count + 1, until: old.until }
      : { count: 1, until: now + LOCK_MINUTES * 60_000 },
  );
  return count <= TRIES;
}
