package tools

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// replayedGame tells each player what it hears of them. Its ids depend on shift.
func replayedGame(shift int) string {
	return fmt.Sprintf("const shift = %d;", shift) + `
		const tell = (id, text) => void SendClientMessage(id, -1, text);
		AddPlayerClass(0, 0, 0, 5, 0, 24, 50, 0, 0, 0, 0);
		for (let i = 0; i < shift; i++) {
			CreateVehicle(400 + 11 * i, 510 + 20 * i, 0, 5, 0, 0, 0, -1);
			CreatePickup(1240, 1, 520 + i, 0, 5, -1);
		}
		const car = CreateVehicle(411, 505, 0, 5, 0, 0, 0, -1);
		const heart = CreatePickup(1240, 1, 502, 0, 5, -1);
		const Login = DefineRPC(210, "Login", { user: "s", password: "s" });
		Login.handle((id, m) => tell(id, "typed " + m.user + " " + m.password));
		OnPlayerConnect((id) => {
			setTimeout(() => ShowPlayerDialog(id, 7 + shift, DIALOG_STYLE_PASSWORD, "Account", "Type it", "OK", ""), shift * 400);
		});
		OnDialogResponse((id, dialog, ok, row, text) => tell(id, "dialog " + (dialog - shift) + " " + text));
		OnPlayerSpawn((id) => tell(id, "spawned"));
		OnPlayerRequestClass((id) => tell(id, "class"));
		OnPlayerCommandText((id, text) => {
			if (text === "/go") SetPlayerPos(id, 500, 0, 5);
			tell(id, text + " " + Math.round(GetPlayerPos(id).x));
			return true;
		});
		OnPlayerGiveDamage((id, victim, amount) => tell(id, "hit " + GetPlayerName(victim) + " " + amount));
		OnPlayerPickUpPickup((id, pickup) => tell(id, "heart " + (pickup === heart)));
		OnPlayerStateChange((id, state) => {
			if (state === PLAYER_STATE_DRIVER) tell(id, "car " + (GetPlayerVehicleID(id) === car));
		});`
}

// recordCheater returns a recording from the join on, or one that starts after the login.
func recordCheater(t *testing.T, midSession bool) string {
	h := harness.New(t, replayedGame(0), harness.Cyrillic)
	h.LivelyBots = true
	act := func(err error) {
		t.Helper()
		h.Do(err)
		h.Net.Run(300 * time.Millisecond)
	}
	if !midSession {
		h.Console("recordtraffic Cheater")
	}
	h.Join("Idle")
	victim := h.JoinAs(client.Options{Name: "Victim"})
	act(victim.Spawn(0))
	act(victim.Say("/go"))
	bot := h.JoinAs(client.Options{Name: "Cheater", DL: true, ClientMod: true, Codepage: "windows-1251"})
	act(bot.AnswerDialog(true, 0, "hunter2"))
	act(bot.Spawn(0))
	act(bot.Say("/go"))
	h.Net.Run(2 * time.Second)
	if midSession {
		h.Console("recordtraffic Cheater")
		h.Net.Run(time.Second)
	}
	act(bot.Say("/login hunter2"))
	act(bot.Say("/reg hunter2"))
	login, err := h.Mods.Messages.Layouts()[0].EncodeJSON(`{"user":"ann","password":"hunter2"}`)
	harness.Must(t, err)
	act(bot.SendRPC(210, login))
	call := wire.Append(nil, 0, &wire.Call{Name: "login", Payload: []byte("hunter2")})
	act(bot.SendRaw(protocol.AppendRPC(nil, wire.RPC, call, 8*len(call))))
	act(bot.Say("/€"))
	act(bot.SendStock("OnFootSync", client.Fields{"pos.x": math.NaN()}))
	act(bot.SendStock("Damage", client.Fields{"player": victim.ID(), "amount": 999, "weapon": 24, "body_part": 3}))
	act(bot.PickUp(bot.View().Pickups[0].ID))
	h.Net.Run(time.Minute)
	act(bot.EnterVehicle(1, 0))
	h.Console("recordtraffic Cheater off")
	h.Net.Run(time.Second)
	paths, _ := filepath.Glob(filepath.Join(h.World.Config.Server.DataDir, "recordings", "*"))
	data, err := os.ReadFile(paths[0])
	harness.Must(t, err)
	return string(data)
}

func TestARecordingBecomesATest(t *testing.T) {
	late := recordCheater(t, true)
	// The first release did not note the player's id.
	withoutID := strings.Replace(late, `,"player":2`, "", 1)
	if withoutID == late {
		t.Fatalf("the header lacks the player's id: %.300s", late)
	}
	out := expectPassing(t, map[string]string{
		"main.js":     replayedGame(2),
		"whole.jsonl": recordCheater(t, false),
		"late.jsonl":  withoutID,
		"main.test.js": `
			async function bystander(join, name) {
				const bot = await join({ name });
				await bot.spawn();
				await bot.command("/go");
				return bot;
			}
			const rest = ["/€ 500", "hit Victim 999", "heart true", "car true"];
			test("from the join", async ({ join, replay }) => {
				await bystander(join, "Other");
				await join();
				await join();
				await bystander(join, "Victim");
				const prompts = [], began = performance.now();
				const bot = await replay("whole.jsonl", { passwords: (prompt, i) => (prompts.push(prompt), "pw" + i) });
				expect(prompts).toEqual(["Account", "/login", "/reg", "Login", "login"]);
				expect(bot.messages).toEqual(["class", "dialog 7 pw0", "class", "spawned", "/go 0", "/login pw1 500", "/reg pw2 500", "typed ann pw3", ...rest]);
				expect(bot.name).toBe("Cheater");
				expect(performance.now() - began).toBeGreaterThan(65000);
				expect(performance.now() - began).toBeLessThan(68000);
			});
			test("from mid-session", async ({ join, replay, log }) => {
				await bystander(join, "Victim");
				const bot = await replay("late.jsonl");
				expect(bot.messages.slice(-7)).toEqual(["/login (hidden) 500", "/reg (hidden) 500", "typed ann (hidden)", ...rest]);
				expect(log().join()).not.toContain("hunter2");
			});
			test("ids that the test chooses", async ({ join, replay }) => {
				await bystander(join, "Victim");
				const other = await bystander(join, "Other");
				const bot = await replay("whole.jsonl", { name: "Again", players: { Victim: other }, vehicles: { 1: 1 }, passwords: "x" });
				expect(bot.messages.slice(-3)).toEqual(["hit Other 999", "heart true", "car false"]);
			});
			test("a part", async ({ replay }) => {
				const bot = await replay("whole.jsonl", { from: 30000, prepare: (bot) => bot.command("/first") });
				expect(bot.messages.filter((text) => text !== "class")).toEqual(["/first 0", "spawned", "car true"]);
				const short = await replay("whole.jsonl", { name: "Short", to: 30000, passwords: "x" });
				expect(short.messages.at(-1)).toBe("heart true");
			});
			test("mistakes", async ({ replay }) => {
				await expect(replay("none.jsonl")).rejects.toThrow("none.jsonl");
				await expect(replay("main.js")).rejects.toThrow("no pcap, pcapng or recording");
				await expect(replay("late.jsonl", { player: "Bob" })).rejects.toThrow('only "Cheater"');
				await expect(replay("late.jsonl", { from: 1e9 })).rejects.toThrow("no message");
				await expect(replay("late.jsonl", { players: { Bob: 1 } })).rejects.toThrow('no player "Bob"');
			});`,
	})
	harness.Contains(t, out, `the text for "/login" may be a password`)
	if strings.Contains(out, "hunter2") {
		t.Errorf("the report shows the password:\n%s", out)
	}
}

// The file is a conversation between open.mp and RakSAMP, in which Bob has the id 1.
func TestReplayOfAnotherClient(t *testing.T) {
	data, err := os.ReadFile("../../internal/capture/testdata/c-shot-and-death.jsonl")
	harness.Must(t, err)
	expectPassing(t, map[string]string{
		"shot.jsonl": string(data),
		"main.js": `
			AddPlayerClass(7, 1958.25, 1343.5, 15.375, 270, 24, 70, 31, 300, 0, 0);
			OnPlayerWeaponShot((id, weapon, kind, target) => {
				if (kind !== BULLET_HIT_TYPE_PLAYER) return true;
				SendClientMessage(id, -1, "shot " + GetPlayerName(target));
				Kick(id);
			});`,
		"main.test.js": `
			test("a shot", async ({ join, replay }) => {
				await expect(replay("shot.jsonl")).rejects.toThrow('"Alice_Knight", "Bob_Rook"');
				await (await join({ name: "Target" })).spawn();
				const alice = await replay("shot.jsonl", { player: "Alice_Knight" });
				expect(alice.messages).toEqual(["shot Target"]);
				expect(alice.connected).toBe(false);
			});`,
	})
}
