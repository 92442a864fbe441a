package tools

import (
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

const matchScript = `
globalThis.events = [];
const note = (name) => (...args) => void events.push([name, ...args].join(" "));
AddPlayerClass(7, 0, 0, 3, 0, WEAPON_DEAGLE, 20);
AddPlayerClassEx(1, 12, 5, 0, 3, 0, WEAPON_DEAGLE, 20);
CreateVehicle(560, 10, 10, 3, 0, 1, 1, -1);
OnPlayerSpawn(note("spawn"));
OnPlayerDeath(note("death"));
OnPlayerRequestClass(note("class"));
OnPlayerEnterVehicle(note("enter"));
OnPlayerExitVehicle(note("exit"));
OnPlayerKeyStateChange(note("keys"));
OnPlayerEnterCheckpoint(note("checkpoint"));
OnPlayerPickUpPickup(note("pickup"));
OnPlayerSelectedMenuRow(note("row"));
OnPlayerExitedMenu(note("no row"));
OnPlayerClickTextDraw(note("click"));
OnPlayerClickPlayerTextDraw(note("own click"));
OnPlayerTakeDamage((id, from, amount, weapon) => note("hurt")(id, from, weapon));`

// match is Ann, player 0, and Bob, player 1, spawned and in each other's sight.
type match struct {
	*harness.Harness
	t        *testing.T
	ann, bob *harness.Bot
}

// forEachVersionPair runs a scene for every pairing of client versions. The server
// must reject none of what the bots send.
func forEachVersionPair(t *testing.T, scene func(m match)) {
	t.Parallel()
	for name, dl := range map[string][2]bool{"both 0.3.7": {false, false}, "Ann DL": {true, false}, "Bob DL": {false, true}} {
		t.Run(name, func(t *testing.T) {
			m := match{Harness: harness.New(t, matchScript), t: t}
			m.LivelyBots = true
			m.ann = m.JoinAs(client.Options{Name: "Ann", DL: dl[0]})
			m.bob = m.JoinAs(client.Options{Name: "Bob", DL: dl[1]})
			m.spawnBoth(0, 0)
			scene(m)
			m.Net.Run(5 * time.Second)
			m.Expect(`Object.entries(GetRejectedMessages()).filter(([, count]) => count)`, "[]")
		})
	}
}

func (m match) spawnBoth(ann, bob int) {
	m.Do(m.ann.Spawn(ann))
	m.Do(m.bob.Spawn(bob))
	m.meet()
	m.Eval(`events.length = 0`)
}

func (m match) meet() {
	m.t.Helper()
	m.Until("the two to meet", func() bool { return len(m.ann.View().Players)+len(m.bob.View().Players) == 2 })
}

// heard checks the gamemode's events since the last time.
func (m match) heard(want string) {
	m.t.Helper()
	m.Expect(`events.splice(0).join(", ")`, `"`+want+`"`)
}

func (m match) travel(bot *harness.Bot, goal client.Vec3) time.Duration {
	m.t.Helper()
	began := m.Net.Now()
	harness.Must(m.t, bot.MoveTo(goal, 0))
	m.Until("the arrival", func() bool { return !bot.View().Self.Moving })
	took := m.Net.Now().Sub(began)
	m.Settle()
	return took.Round(time.Second)
}

func expectEqual[T any](m match, got, want T) {
	m.t.Helper()
	harness.Equal(m.t, []T{got}, want)
}

func TestBotWalks(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		goal := client.Vec3{X: 70, Z: 3}
		m.Eval(`SetPlayerCheckpoint(0, 35, 0, 3, 4)`)
		expectEqual(m, m.travel(m.ann, goal), 10*time.Second)
		m.Expect(`[GetPlayerPos(0), Math.round(GetPlayerFacingAngle(0))]`, `[{"x":70,"y":0,"z":3},270]`)
		expectEqual(m, m.bob.View().Players, []client.Player{{Name: "Ann", Pos: goal, Skin: 7, Team: 255, Health: 100, Weapon: m.ann.View().Self.Weapon}})
		m.Do(m.ann.SetKeys(1<<16 | 8))
		m.heard("checkpoint 0, keys 0 65544 0")

		m.travel(m.ann, client.Vec3{X: 300, Z: 3})
		expectEqual(m, len(m.bob.View().Players), 0)
	})
}

func TestBotDrivesWithAPassenger(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		m.Do(m.ann.EnterVehicle(1, 0))
		m.Do(m.bob.EnterVehicle(1, 2))
		m.Expect(`[GetVehicleDriver(1), GetPlayerVehicleSeat(1)]`, "[0,2]")

		// Far enough to leave anyone behind who does not come along.
		goal := client.Vec3{X: 910, Y: 10, Z: 3}
		expectEqual(m, m.travel(m.ann, goal), 30*time.Second)
		m.Net.Run(time.Second)
		m.Expect(`[GetVehiclePos(1).x, GetPlayerPos(1).x]`, "[910,910]")
		expectEqual(m, m.ann.View().Players[0].Seat, 2)

		m.Do(m.bob.ExitVehicle())
		m.Do(m.ann.ExitVehicle())
		m.heard("enter 0 1 0, enter 1 1 1, exit 1 1, exit 0 1")
		m.Expect(`[0, 1].map(IsPlayerInAnyVehicle)`, "[false,false]")
		expectEqual(m, m.bob.View().Self.Pos, goal)
	})
}

func TestBotIsPutIntoAVehicleAndLosesIt(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		m.Eval(`PutPlayerInVehicle(0, CreateVehicle(411, 900, 0, 3, 90, 1, 1, -1), 0)`)
		m.Net.Run(3 * time.Second)
		m.Expect(`[GetPlayerVehicleID(0), GetPlayerPos(0).x, Math.round(GetVehicleZAngle(2))]`, "[2,900,90]")
		m.Eval(`SetVehiclePos(2, -900, 0, 3); SetVehicleZAngle(2, 180)`)
		m.Net.Run(3 * time.Second)
		m.Expect(`[GetPlayerVehicleID(0), GetPlayerPos(0).x, Math.round(GetVehicleZAngle(2))]`, "[2,-900,180]")
		m.Eval(`SetVehicleHealth(2, 400)`)
		m.Net.Run(time.Second)
		m.Expect(`GetVehicleHealth(2)`, "400")
		m.Eval(`RepairVehicle(2)`)
		m.Net.Run(time.Second)
		m.Expect(`GetVehicleHealth(2)`, "1000")
		m.Eval(`DestroyVehicle(2)`)
		m.Expect(`GetPlayerState(0) === PLAYER_STATE_ONFOOT`, "true")
	})
}

func TestBotIsShotThroughArmourAndRespawns(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		m.Eval(`SetPlayerArmour(1, 50)`)
		// A Desert Eagle takes 46.2, which sync rounds up.
		for _, want := range []string{"[100,4]", "[58,0]", "[12,0]"} {
			m.Do(m.ann.Shoot(1))
			m.Expect(`[GetPlayerHealth(1), GetPlayerArmour(1)]`, want)
		}
		m.Do(m.ann.Shoot(1))
		m.heard("hurt 1 0 24, hurt 1 0 24, hurt 1 0 24, hurt 1 0 24, death 1 0 24")
		m.Expect(`GetPlayerWeaponData(0, 2)`, `{"weapon":24,"ammo":16}`)

		m.Net.Run(3 * time.Second)
		m.heard("spawn 1")
		m.meet()
		m.Do(m.bob.Shoot(0))
		m.Expect(`[0, 1].map(GetPlayerHealth)`, "[54,100]")
	})
}

func TestBotChoosesAgainAndSparesItsTeam(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		m.Eval(`ForceClassSelection(0); ForceClassSelection(1); SetPlayerHealth(0, 0)`)
		m.Do(m.bob.Die())
		m.Net.Run(10 * time.Second)
		m.heard("death 0 65535 255, death 1 65535 255, class 0 0, class 1 0")
		m.Expect(`[0, 1].map(IsPlayerSpawned)`, "[false,false]")

		m.spawnBoth(1, 1)
		expectEqual(m, m.bob.View().Players[0].Skin, 12)
		m.Do(m.ann.Shoot(1))
		m.Expect(`GetPlayerHealth(1)`, "100")
		m.Eval(`SetPlayerTeam(0, 2)`)
		m.Do(m.ann.Shoot(1))
		m.Expect(`GetPlayerHealth(1)`, "54")
	})
}

func TestBotSpectates(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		m.Eval(`TogglePlayerSpectating(1, true); PlayerSpectatePlayer(1, 0)`)
		m.Net.Run(2 * time.Second)
		m.Expect(`GetPlayerState(1) === PLAYER_STATE_SPECTATING`, "true")
		expectEqual(m, len(m.ann.View().Players), 0)

		// The camera follows Ann, and so does what is streamed to Bob.
		goal := client.Vec3{X: 400, Z: 3}
		m.travel(m.ann, goal)
		m.Net.Run(2 * time.Second)
		if seen := m.bob.View().Players; len(seen) != 1 || seen[0].Pos != goal {
			m.t.Errorf("the spectator sees %+v", seen)
		}
		m.Expect(`GetPlayerPos(1).x`, "400")

		m.Eval(`TogglePlayerSpectating(1, false)`)
		m.heard("spawn 1")
		m.Expect(`GetPlayerState(1) === PLAYER_STATE_ONFOOT`, "true")
	})
}

func TestBotTakesPickupsAndUsesTheScreen(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		m.Eval(`CreatePickup(1240, 2, 2000, 0, 3); CreatePickup(1242, 2, 20, 0, 3)`)
		m.Until("the pickup", func() bool { return len(m.ann.View().Pickups) == 1 })
		m.Do(m.ann.PickUp(m.ann.View().Pickups[0].ID))
		m.heard("pickup 0 1")

		m.Eval(`globalThis.menu = CreateMenu("Shop", 1, 20, 100, 200); AddMenuItem(menu, 0, "Tea"); AddMenuItem(menu, 0, "Cake"); ShowMenuForPlayer(menu, 0)`)
		expectEqual(m, m.ann.View().Menu, &client.Menu{Title: "Shop", Rows: []string{"Tea", "Cake"}})
		m.Do(m.ann.SelectMenuRow(1))
		m.Eval(`ShowMenuForPlayer(menu, 0)`)
		m.Do(m.ann.SelectMenuRow(-1))
		m.heard("row 0 1, no row 0")

		m.Eval(`{ const all = TextDrawCreate(9, 9, "all"), own = CreatePlayerTextDraw(0, 9, 30, "own");
TextDrawSetSelectable(all, true); PlayerTextDrawSetSelectable(0, own, true);
TextDrawShowForAll(all); PlayerTextDrawShow(0, own); }`)
		if m.ann.ClickTextDraw(0) == nil {
			m.t.Error("she clicked without a cursor")
		}
		m.Eval(`SelectTextDraw(0, -1)`)
		for _, shown := range m.ann.View().TextDraws {
			m.Do(m.ann.ClickTextDraw(shown.ID))
		}
		m.heard("click 0 0, own click 0 0")
		m.Eval(`CancelSelectTextDraw(0)`)
		m.heard("click 0 65535")

		m.Eval(`SetPlayerScore(1, -4); GivePlayerMoney(0, 250)`)
		m.Do(m.ann.RequestScores())
		expectEqual(m, m.ann.View().Scoreboard[1].Score, -4)
		m.Expect(`GetPlayerMoney(0)`, "250")
	})
}

func TestBotPlaysOnAfterARestart(t *testing.T) {
	forEachVersionPair(t, func(m match) {
		m.Do(m.ann.EnterVehicle(1, 0))
		m.Do(m.ann.MoveTo(client.Vec3{X: 2000}, 0))
		m.Eval(`GameModeExit()`)
		expectEqual(m, len(m.bob.View().Vehicles), 0)
		m.Net.Run(30 * time.Second)
		m.heard("class 0 0, class 1 0")

		m.spawnBoth(0, 1)
		expectEqual(m, m.ann.View().Players[0].Name, "Bob")
		m.Do(m.bob.Shoot(0))
		m.Do(m.ann.EnterVehicle(1, 0))
		m.heard("hurt 0 1 24, enter 0 1 0")
	})
}
