// Run these with `knightd test`. Each test gets a fresh server.
import { expect, test } from "knight:test";

test("echo", async ({ join }) => {
  const bot = await join({ name: "Ann", clientMod: true });
  bot.sendRPC(200, RPCPack("i32", 42, "i32", 8));
  expect(RPCUnpack(await bot.nextRPC(201), "i32", "i32")).toEqual([42, 8]);
});
