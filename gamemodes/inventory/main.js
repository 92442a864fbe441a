// An inventory. Players with the mod in mod/ use typed messages and a call, and
// stock clients use chat commands. The server keeps the bags, with the same rules for both.

import { Bag, Gift, Give, ITEMS, Order, Receipt, Use } from "./messages.js";

/** @typedef {import("./messages.js").Item} Item */

const RED = 0xff6347ff;
const FULL_STACK = 99;
const NOTE_BYTES = 255;

/** @type {Record<Item, { price: number, use: (playerid: PlayerId) => void }>} */
const GOODS = {
  burger: {
    price: 10,
    use: (playerid) =>
      SetPlayerHealth(playerid, Math.min(100, (GetPlayerHealth(playerid) ?? 0) + 25)),
  },
  medkit: { price: 50, use: (playerid) => SetPlayerHealth(playerid, 100) },
  vest: { price: 200, use: (playerid) => SetPlayerArmour(playerid, 100) },
};

const bagOf = system.playerState("bag", () => ({ burger: 2, medkit: 0, vest: 0 }));

/** @param {PlayerId} playerid */
function show(playerid) {
  const stacks = ITEMS.map((item) => ({ item, amount: bagOf(playerid)[item] }));
  Bag.send(playerid, { stacks: stacks.filter(({ amount }) => amount > 0) });
}

/** @type {(playerid: PlayerId, item: Item, amount: number) => void} */
function add(playerid, item, amount) {
  bagOf(playerid)[item] += amount;
  show(playerid);
}

/** @type {(playerid: PlayerId, item: Item) => void} */
function mustHave(playerid, item) {
  if (bagOf(playerid)[item] === 0) throw new ModError("none", `You have no ${item}.`);
}

/** @type {(playerid: PlayerId, msg: { item: Item }) => void} */
function use(playerid, { item }) {
  mustHave(playerid, item);
  GOODS[item].use(playerid);
  add(playerid, item, -1);
}

/** @type {(playerid: PlayerId, msg: { to: PlayerId, item: Item, note?: string }) => void} */
function give(playerid, { to, item, note }) {
  mustHave(playerid, item);
  if (to === playerid || !IsPlayerConnected(to))
    throw new ModError("nobody", "Name another player.");
  if (bagOf(to)[item] === FULL_STACK) throw new ModError("full", "That player's bag is full.");
  // A typed line can be longer than a message allows, once it is UTF-8.
  if (new TextEncoder().encode(note).length > NOTE_BYTES)
    throw new ModError("long", "That note is too long.");
  // A mod can send any text, so colour codes and line breaks are removed.
  Gift.send(to, {
    from: GetPlayerName(playerid) ?? "",
    item,
    note: note?.replace(/[{}]|[^ -\uffff]/g, ""),
  });
  add(playerid, item, -1);
  add(to, item, 1);
}

/** @type {(playerid: PlayerId, order: { item: Item, amount?: number }) => number} */
function buy(playerid, { item, amount = 1 }) {
  const cost = GOODS[item].price * amount;
  if ((GetPlayerMoney(playerid) ?? 0) < cost) throw new ModError("poor", `That costs $${cost}.`);
  if (bagOf(playerid)[item] + amount > FULL_STACK) throw new ModError("full", "Your bag is full.");
  GivePlayerMoney(playerid, -cost);
  add(playerid, item, amount);
  return cost;
}

/**
 * Shows a refusal in the chat, for messages and commands. A call returns it to the mod by itself.
 * @template T
 * @param {(playerid: PlayerId, args: T) => unknown} action
 * @returns {(playerid: PlayerId, args: T) => void}
 */
const refusingInChat = (action) => (playerid, args) => {
  try {
    action(playerid, args);
  } catch (error) {
    if (!(error instanceof ModError)) throw error;
    SendClientMessage(playerid, RED, error.message);
  }
};

SetGameModeText("Knight: inventory");
AddPlayerClass(0, 1958.33, 1343.12, 15.36, 269.15);

OnPlayerConnect((playerid) => {
  GivePlayerMoney(playerid, 500);
  SendClientMessage(playerid, -1, "You have a bag. Type /help to see what to do with it.");
});

OnClientModReady((playerid) => show(playerid));

Use.handle(refusingInChat(use), { rate_limit: 5 });
Give.handle(refusingInChat(give), { rate_limit: 2 });

HandleModCall("buy", (playerid, payload) => {
  const order = Order.decode(payload);
  if (!order) throw new ModError("invalid", "That is not an order.");
  return Receipt.encode({ cost: buy(playerid, order) });
});

Command("bag", {}, show, { description: "Look into your bag" });
Command("use", { item: ITEMS }, refusingInChat(use), { description: "Use an item" });
Command("buy", { item: ITEMS, amount: "int(1..99)?" }, refusingInChat(buy), {
  description: "Buy items",
});
Command("give", { to: "player", item: ITEMS, note: "text?" }, refusingInChat(give), {
  description: "Give one away",
});
