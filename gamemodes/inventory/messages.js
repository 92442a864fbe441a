// What gamemode and mod say to each other. After a change, run `go generate ./gamemodes`.

export const ITEMS = /** @type {const} */ (["burger", "medkit", "vest"]);

/** @typedef {(typeof ITEMS)[number]} Item */

const stack = /** @type {const} */ ({ item: ITEMS, amount: "u8(1..99)" });

/** All that the player carries. A stock client reads it in the chat. */
export const Bag = DefineRPC(
  210,
  "Bag",
  { stacks: [stack, ITEMS.length] },
  {
    fallback(playerid, { stacks }) {
      const list = stacks.map(({ item, amount }) => `${item} x${amount}`).join(", ");
      SendClientMessage(playerid, -1, `Your bag: ${list || "empty"}`);
    },
  },
);

export const Use = DefineRPC(211, "Use", { item: ITEMS });

export const Give = DefineRPC(212, "Give", { to: "u16", item: ITEMS, note: "s(..255)?" });

export const Gift = DefineRPC(
  213,
  "Gift",
  { from: "s8", item: ITEMS, note: "s(..255)?" },
  {
    fallback(playerid, { from, item, note }) {
      SendClientMessage(playerid, -1, `${from} gave you a ${item}${note ? `: ${note}` : "."}`);
    },
  },
);

/** The payload of the call "buy", and its result. */
export const Order = DefineRPC(214, "Order", stack);
export const Receipt = DefineRPC(215, "Receipt", { cost: "u32" });
