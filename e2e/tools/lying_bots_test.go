package tools

import (
	"testing"

	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

// expectPassing runs the main.test.js of a project with these files.
func expectPassing(t *testing.T, files map[string]string) string {
	t.Helper()
	files["main.test.js"] = project.TestImport + files["main.test.js"]
	files["config.toml"] = "[server]\ngamemode = \"main.js\"\n" + files["config.toml"]
	out, err := project.Test(t, testrunner.Options{Path: testfile.Folder(t, files)})
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return out
}

func TestALieThatIsAlwaysCorrectedIsNoFlood(t *testing.T) {
	expectPassing(t, map[string]string{
		"main.js": `
			OnPlayerUpdate((id) => {
				if (GetPlayerHealth(id) > 100) SetPlayerHealth(id, 100);
			});`,
		"main.test.js": `
			test("one second", async ({ join, sleep }) => {
				const ann = await join();
				await ann.spawn();
				await ann.lie("OnFootSync", { health: 200 });
				await sleep(1000);
				expect(ann.received("SetPlayerHealth").length).toBeGreaterThan(5);
				expect(ann.received("SetPlayerHealth").length).toBeLessThan(36); // the game syncs every 30 ms
			});`,
	})
}

func TestBotsCanLie(t *testing.T) {
	expectPassing(t, map[string]string{
		"main.js": `
			AddPlayerClass(0, 10, 20, 5, 0, 24, 50, 0, 0, 0, 0);
			OnPlayerCommandText((id, text) => {
				if (text === "/hurt") SetPlayerHealth(id, 30);
				SendClientMessage(id, -1, text.length + " health " + GetPlayerHealth(id) + " x " + GetPlayerPos(id).x);
				return true;
			});
			OnPlayerGiveDamage((id, victim, amount) => SendClientMessage(id, -1, "gave " + amount));`,
		"main.test.js": `
			async function two({ join, sleep }, options) {
				const [ann, bob] = [await join(options), await join()];
				await ann.spawn();
				await bob.spawn();
				await sleep(2000);
				return [ann, bob];
			}
			test("one sync", async (t) => {
				const [ann, bob] = await two(t);
				await ann.sendStock("OnFootSync", { weapon: 38, pos: { z: 7.1 }, keys: undefined });
				const seen = await bob.nextStock("OnFootSync", { weapon: 38, pos: { z: 7.1 } });
				expect(seen).toMatchObject({ player: ann.id, health: 100, pos: { x: 10, y: 20 } });
				await t.sleep(1000);
				expect(bob.received("RelayedOnFootSync").at(-1).weapon).toBe(0);
				expect(bob.received(207, (m) => m.weapon === 38)).toHaveLength(1);
				await expect(bob.nextStock(207, { weapon: 38 })).rejects.toThrow("RelayedOnFootSync with {weapon: 38}");
				await ann.sendStock(115, { player: bob.id, amount: 999, weapon: 24, body_part: 3 });
				expect(ann.messages).toContain("gave 999");
			});
			for (const game of [undefined, "pc", "android"]) test("a lasting lie " + game, async (t) => {
				const [ann, bob] = await two(t, { game });
				await ann.lie("OnFootSync", { health: 200, pos: { z: 9 } });
				const arrival = bob.nextStock("OnFootSync", { pos: { x: 15, z: 9 } });
				await ann.moveTo({ x: 15, y: 20, z: 5 });
				await arrival;
				await ann.command("/state");
				expect(ann.messages.at(-1)).toBe("6 health 200 x 15");
				await ann.lie("OnFootSync", null);
				await ann.command("/state");
				expect(ann.messages.at(-1)).toBe("6 health 100 x 15");
			});
			test("values that the server refuses", async (t) => {
				const [ann, bob] = await two(t);
				await ann.lie("OnFootSync", { pos: { x: NaN } });
				const before = bob.received("OnFootSync").length;
				await t.sleep(2000);
				expect(bob.received("OnFootSync")).toHaveLength(before);
				await ann.sendStock("Command", { text: "/" + "x".repeat(2000) });
				expect(ann.messages).toEqual([]);
			});
			test("ignoring", async (t) => {
				const [ann] = await two(t);
				ann.ignore("SetPlayerHealth");
				await ann.command("/hurt");
				expect(await ann.nextStock("SetPlayerHealth")).toEqual({ health: 30 });
				expect(ann.view().self.health).toBe(100);
				ann.ignore("SetPlayerHealth", false);
				await ann.command("/hurt");
				expect(ann.view().self.health).toBe(30);
			});
			test("mistakes", async (t) => {
				const [ann] = await two(t);
				expect(() => ann.sendStock("OnFootSink")).toThrow("OnFootSync");
				expect(() => ann.sendStock("SetPlayerHealth")).toThrow("only the server");
				expect(() => ann.lie("OnFootSync", { wepon: 1 })).toThrow('no field "wepon"');
				expect(() => ann.lie("OnFootSync", { health: 256 })).toThrow("0 to 255");
				expect(() => ann.lie("OnFootSync", { weapon: 64 })).toThrow("weapon does not fit");
				expect(() => ann.sendStock("Chat", { text: "x".repeat(256) })).toThrow("text does not fit");
				expect(() => ann.received("OnFootSync", { weapon: 1, helth: 1 })).toThrow('no field "helth"');
			});`,
	})
}

func TestTestsSeedDataAndSettings(t *testing.T) {
	expectPassing(t, map[string]string{
		"config.toml":             "[gamemode]\nmotd = \"hi\"\nold = 1\n[gamemode.tax]\nrate = 5\nfree = 100\n",
		"migrations/001_cars.sql": "create table cars (model integer);",
		"main.js": `
			let loaded;
			system.start(async () => {
				const cars = await DB.query` + "`select model from cars`" + `;
				loaded = JSON.stringify([cars, await Store.get("jackpot"), await Files.read("a.txt"), system.settings]);
			});
			OnPlayerConnect(async (id) => {
				SendClientMessage(id, -1, loaded);
				await Store.update("visits", (n) => (n ?? 0) + 1);
			});
			OnPlayerText(async (id, text) => SendClientMessage(id, -1, "right " + await Password.verify(text, await Store.get("hash"))));`,
		"main.test.js": `
			expect(() => Store.get("x")).toThrow("needs a server");
			test("seeded", {
				settings: { tax: { rate: 0.5 }, old: null },
				async seed({ writeFile }) {
					await DB.transaction((tx) => tx.exec` + "`insert into cars values (${411})`" + `);
					await Store.set("jackpot", 7);
					await writeFile("a.txt", "A");
				},
			}, async ({ join }) => {
				const bot = await join();
				expect(JSON.parse(await bot.nextMessage())).toEqual([[{ model: 411 }], 7, "A", { motd: "hi", tax: { rate: 0.5, free: 100 } }]);
				expect(await Store.get("visits")).toBe(1);
			});
			test("the next starts clean", async ({ join, sleep }) => {
				await Store.set("hash", await Password.hash("sesame"));
				const began = performance.now();
				await sleep(100);
				expect(performance.now() - began).toBeLessThan(102);
				const bot = await join();
				expect(JSON.parse(await bot.nextMessage())).toEqual([[], null, null, { motd: "hi", old: 1, tax: { rate: 5, free: 100 } }]);
				await bot.say("sesame");
				await bot.nextMessage("right true");
				await expect(DB.query` + "`select * from nothing`" + `).rejects.toThrow("nothing");
				expect(() => Store.get("")).toThrow("not empty");
			});`,
	})
}
