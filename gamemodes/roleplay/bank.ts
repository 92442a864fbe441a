// Money is only ever in the database, and moves in transactions. No server holds a copy to save
// later, so no quit, reload or crash can bring back what was spent.
import { type Login, loginOf, sync, withAccount } from "./account";
import { tell } from "./chat";

/** Takes money if the account has that much. Use one transaction for this and what it buys. */
export async function charge(tx: DBTransaction, login: Login, amount: number) {
  const { changes } = await tx.exec`
    update accounts set money = money - ${amount}
    where name = ${login.name} and logins = ${login.number} and money >= ${amount}`;
  return changes === 1;
}

Command(
  "pay",
  { name: "word", amount: "int(1..)" },
  withAccount(async (playerid, login, { name, amount }) => {
    const to = name.toLowerCase();
    const from = GetPlayerName(playerid);
    if (to === login.name) return tell(playerid, "You cannot pay yourself.");

    // This may run twice after a conflict with another server, so it must not change the game.
    const refusal = await DB.transaction(async (tx) => {
      if (!(await tx.one`select 1 from accounts where name = ${to}`)) return "No such account.";
      if (!(await charge(tx, login, amount))) return "You cannot pay that much.";
      await tx.exec`update accounts set money = money + ${amount} where name = ${to}`;
      return null;
    });

    // Only a notice. If it is lost, the payee sees the money at their next `sync`.
    if (!refusal) Cluster.publish("paid", { from, to, amount }).catch(() => {});
    if (loginOf(playerid) === login) tell(playerid, refusal ?? `You paid ${name} $${amount}.`);
  }),
  { description: "Pay anyone, on any server or offline", cooldown_ms: 1000 },
);

Cluster.subscribe<{ from: string; to: string; amount: number }>("paid", ({ from, to, amount }) => {
  const playerid = GetPlayers().find((id) => loginOf(id)?.name === to);
  if (playerid === undefined) return;
  tell(playerid, `${from} paid you $${amount}.`);
  sync(playerid);
});
