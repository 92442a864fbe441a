import { expect, type TestContext, test } from "knight:test";

// The first bot of a test has this address.
const withAdmin = { settings: { admin_addresses: ["198.18.0.1"] } };

async function adminAndPlayer(join: TestContext["join"]) {
  const [admin, bob] = [await join({ name: "Ann" }), await join({ name: "Bob" })];
  await admin.spawn();
  await bob.spawn();
  return { admin, bob };
}

test("only an admin can kick", withAdmin, async ({ join, until, sleep }) => {
  const { admin, bob } = await adminAndPlayer(join);
  await bob.command("kick Ann");
  await sleep(1000);
  expect(admin.connected).toBe(true);

  await admin.command("kick Bob spamming");
  await until(() => !bob.connected);
  expect(bob.messages).toContain("Ann kicked Bob: spamming");
});

test("a ban disconnects the player", withAdmin, async ({ join, until }) => {
  const { admin, bob } = await adminAndPlayer(join);
  await admin.command("ban Bob 2 flying");
  await until(() => !bob.connected);
  expect(admin.messages).toContain("Ann banned Bob for 2 h: flying");
});

test("a mute lasts through a reconnect, and ends", withAdmin, async ({ join, sleep }) => {
  const { admin, bob } = await adminAndPlayer(join);
  await admin.command("mute Bob 1");
  await bob.leave();
  const again = await join({ name: "Bob" });
  await again.say("first");
  await again.nextMessage("You are muted for another 1 min.");
  await sleep(60_000);
  await again.say("second");
  await admin.command("mute Bob 5");
  await admin.command("unmute Bob");
  await again.say("third");
  await sleep(100);
  expect(admin.chat.map(({ text }) => text)).toEqual(["second", "third"]);
});

test("an admin freezes, fetches and visits a player", withAdmin, async ({ join, until }) => {
  const { admin, bob } = await adminAndPlayer(join);
  await admin.command("freeze Bob");
  await until(() => bob.view().self.frozen);
  await admin.command("unfreeze Bob");
  await until(() => !bob.view().self.frozen);

  await admin.teleport({ x: 100, y: 0, z: 3 });
  await admin.command("bring Bob");
  await until(() => bob.view().self.pos.x === 101);
  await bob.teleport({ x: 200, y: 0, z: 3 });
  await admin.command("visit Bob");
  await until(() => admin.view().self.pos.x === 201);
});

test("an announcement reaches everyone", withAdmin, async ({ join }) => {
  const { admin, bob } = await adminAndPlayer(join);
  await admin.command("announce Race at nine");
  await bob.nextMessage("Ann announces: Race at nine");
});
