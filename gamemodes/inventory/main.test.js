import { expect, test } from "knight:test";
import { Bag, Gift, Give, Order, Receipt, Use } from "./messages.js";

const HELLO = { name: "inventory", definitions: [Bag, Use, Give, Gift, Order, Receipt] };

test("a mod buys with a call, and is sent its bag", async ({ join }) => {
  const bot = await join();
  const mod = await bot.hello(HELLO);
  expect(await bot.next(Bag)).toEqual({ stacks: [{ item: "burger", amount: 2 }] });

  const result = await mod.call("buy", Order.encode({ item: "vest", amount: 2 }));
  expect(Receipt.decode(result)).toEqual({ cost: 400 });
  expect((await bot.next(Bag)).stacks[1]).toEqual({ item: "vest", amount: 2 });

  await expect(mod.call("buy", Order.encode({ item: "vest", amount: 1 }))).rejects.toThrow(
    "That costs $200.",
  );
  await expect(mod.call("buy", [9, 9, 9])).rejects.toThrow("That is not an order.");
  expect(bot.view().self.money).toBe(100);
});

test("an item is used once", async ({ join }) => {
  const bot = await join();
  await bot.hello(HELLO);
  await bot.spawn();
  await bot.command("buy vest");
  bot.send(Use, { item: "vest" });
  bot.send(Use, { item: "vest" });
  await bot.nextMessage("You have no vest.");
  expect(bot.view().self.armour).toBe(100);
});

test("a mod and a stock client trade", async ({ join }) => {
  const ann = await join({ name: "Ann" });
  const bob = await join({ name: "Bob" });
  await ann.hello(HELLO);

  ann.send(Give, { to: bob.id, item: "burger", note: "{FF0000}enjoy\n" });
  expect(await bob.nextMessage("gave")).toBe("Ann gave you a burger: FF0000enjoy");
  await bob.nextMessage("Your bag: burger x3");

  await bob.command("give Ann burger");
  expect(await ann.next(Gift)).toEqual({ from: "Bob", item: "burger" });
  expect(bob.rpcs).toEqual([]);
});

test("a note that no message can hold is refused", async ({ join }) => {
  const ann = await join({ name: "Ann" });
  await join({ name: "Bob" });
  await ann.command(`give Bob burger ${"€".repeat(86)}`);
  await ann.nextMessage("That note is too long.");
});

test("a gift to nobody stays in the bag", async ({ join }) => {
  const bot = await join();
  await bot.hello({ name: "inventory", definitions: [Give] });
  bot.send(Give, { to: 65535, item: "burger" });
  await bot.nextMessage("Name another player.");
  await bot.command("bag");
  await bot.nextMessage("Your bag: burger x2");
});

test("a mod with another Bag reads it in the chat", async ({ join }) => {
  const bot = await join();
  const mod = await bot.hello({
    ...HELLO,
    definitions: [{ id: Bag.id, name: "Bag", version: 1, digest: 0 }],
  });
  expect(mod.mismatches).toEqual([{ id: Bag.id, name: "Bag", reason: "digest" }]);
  await bot.nextMessage("Your bag: burger x2");
});

test("bags outlive a reload", async ({ join, reload }) => {
  const bot = await join();
  await bot.command("buy medkit 3");
  await bot.nextMessage("medkit x3");
  await reload();
  await bot.command("use medkit");
  await bot.nextMessage("Your bag: burger x2, medkit x2");
});
