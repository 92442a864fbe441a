import { expect, test } from "knight:test";

for (const [payload, owner] of /** @type {[number[], string][]} */ ([
  [[0x41, 0x41], "exact"],
  [[0x41, 0x41, 0x00, 0x05], "prefix"],
  [[0x00, 0x05], "contains"],
  [[0x05, 0x00], "plain"],
  [[0xff, 0x01], "tagged"],
  [[0xff], "plain"],
])) {
  test(`${RPCHex(payload)} goes to the ${owner} handler alone`, async ({ join, sleep }) => {
    const bot = await join();
    bot.sendRPC(230, payload);
    expect(RPCUnpack(await bot.nextRPC(231), "z")).toEqual([owner]);
    await sleep(1000);
    expect(bot.rpcs).toHaveLength(1);
  });
}

test("padding does not change which handler gets a packet", async ({ join }) => {
  const bot = await join();
  bot.sendRPC(230, [0x41, 0x41, 0x05, ...new Uint8Array(14)]);
  expect(await bot.nextMessage()).toBe("RPC 230: 1 dropped (max_size)");
  expect(bot.rpcs).toEqual([]);
});
