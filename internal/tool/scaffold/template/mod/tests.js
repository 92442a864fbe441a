// Run these with `knightd test`. Each test gets a fresh server, and the mod runs on your LuaJIT.
import { expect, test } from "knight:test";

test("a player buys with the mod", async ({ joinWithMod }) => {
  const game = await joinWithMod("../../mod/wallet.lua", { name: "Ann" });
  expect(await game.nextChat()).toBe("You have $100.");

  await game.type("/buy pizza");
  expect(await game.nextChat()).toBe("You bought a pizza. You have $20.");

  await game.type("/buy burger");
  await game.bot.nextMessage("You cannot afford a burger.");
});
