package simulation

// The bundled anti-cheat must accuse cheaters, and no honest bot on any link.

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/scripting"
)

// maxLag is the time after which the anti-cheat stops waiting for a message.
const maxLag = 15 * time.Second

func loadAnticheat(t testing.TB, h *harness.Harness) *scripting.Host {
	t.Helper()
	script := h.Host.Beside(os.DirFS("../../scripts"), "anticheat/main.ts")
	harness.Must(t, h.Await(script.Start))
	return script
}

// watchedGame has the simulation's links, and bots that do only what a real game can.
type watchedGame struct {
	*game
	// busy is how often a bot does something new. Some faults need calm between two actions.
	busy float64
	// entrances has, by bot, the door through which it went inside.
	entrances map[*visit]client.Vec3
}

func (g *watchedGame) join(seat int) {
	name := fmt.Sprint("Bot", len(g.visits))
	options := client.Options{Name: name, Game: []client.Game{"", client.PC, client.Android}[g.random.IntN(3)]}
	v := &visit{g: g.game, name: name, Bot: g.ConnectFrom(homeAddr(seat, len(g.visits)), options)}
	g.seats[seat], g.visits = v, append(g.visits, v)
}

// count notes an action that the bot was able to do.
func (g *watchedGame) count(action string, err error) {
	if err == nil {
		g.tally[action]++
	}
}

func (g *watchedGame) act(v *visit) {
	v.Forget()
	self := v.View().Self
	switch {
	case v.ID() < 0 || self.Dead || self.Spectating:
	case !self.Spawned:
		if g.chance(0.2) {
			_ = v.Spawn(g.random.IntN(5) / 4)
		}
	case g.chance(g.busy / 3):
		g.count("orders of the script", v.Say("/order"))
	case g.chance(0.1):
		g.count("shots", v.Shoot(g.random.IntN(seats)))
	case !g.chance(g.busy):
	case g.chance(0.03):
		g.count("deaths", v.Die())
	case self.Vehicle == 0:
		g.actOnFoot(v, self)
	case g.chance(0.3):
		_ = v.ExitVehicle()
	default:
		g.count("drives", v.MoveTo(g.around(self.Pos, 1000), 80))
	}
}

func (g *watchedGame) around(pos client.Vec3, metres float32) client.Vec3 {
	return client.Vec3{X: pos.X + metres*(g.random.Float32()-0.5), Y: pos.Y + metres*(g.random.Float32()-0.5), Z: pos.Z}
}

func (g *watchedGame) actOnFoot(v *visit, self client.Self) {
	const shopHeight, sprint, fall, surf = 1000, 9.5, 55, 40
	view := v.View()
	isNear := func(pos client.Vec3) bool { return geom.Vec3(pos).Sub(geom.Vec3(self.Pos)).Length() < 8 }
	door := func(to client.Vec3, interior int) {
		if v.Teleport(to) == nil {
			g.count("doors", v.SendStock("InteriorChanged", client.Fields{"interior": interior}))
		}
	}
	// A surfer stops when they step off.
	_ = v.Teleport(self.Pos)
	_ = v.Lie("OnFootSync", nil)
	switch choice := g.random.IntN(10); {
	case self.Pos.Z == shopHeight:
		door(g.around(g.entrances[v], 10), 0)
	case self.Pos.Z > 10:
		ground := g.around(self.Pos, self.Pos.Z)
		ground.Z = 3
		g.count("falls", v.MoveTo(ground, fall))
	case choice == 0:
		g.entrances[v] = self.Pos
		door(client.Vec3{X: -25, Y: -185, Z: shopHeight}, 17)
	case choice == 1:
		_ = v.Lie("OnFootSync", client.Fields{"surf_id": 1})
		g.count("surfs", v.MoveTo(g.around(self.Pos, 400), surf))
	case choice == 2:
		_ = v.SendStock("OnFootSync", client.Fields{"animation": 1660})
		_ = v.SendStock("StatsUpdate", client.Fields{"money": self.Money - 1 - g.tally["drinks"]})
		g.count("drinks", v.Say("/drink"))
	case choice < 5 && len(view.Vehicles) > 0:
		if car := view.Vehicles[g.random.IntN(len(view.Vehicles))]; isNear(car.Pos) {
			g.count("vehicles entered", v.EnterVehicle(car.ID, g.random.IntN(3)/2))
		}
	case choice < 8 && len(view.Pickups) > 0:
		if pickup := view.Pickups[g.random.IntN(len(view.Pickups))]; isNear(pickup.Pos) {
			g.count("pickups", v.PickUp(pickup.ID))
		}
	default:
		g.count("sprints", v.MoveTo(g.around(client.Vec3{X: 4, Z: 3}, 12), sprint))
	}
}

func (g *watchedGame) play(d time.Duration, script *scripting.Host) {
	for range d / tick {
		g.conditions.change(g.game)
		for seat, v := range g.seats {
			if v == nil || v.over() {
				g.join(seat)
			} else {
				g.act(v)
			}
		}
		if script != nil && g.chance(0.003) {
			g.Machine.Post(script.Reload)
			g.tally["reloads"]++
		}
		g.Net.Run(tick)
	}
}

func TestAnticheatAccusesNoHonestBot(t *testing.T) {
	counts := tally{}
	whole := eachSeed(t, 6, func(t *testing.T, seed uint64) {
		h := harness.New(t, readFile(t, "testdata/anticheat.js"), harness.Seed(seed))
		h.LivelyBots = true
		g := &watchedGame{game: &game{Harness: h, t: t, random: rand.New(rand.NewPCG(seed, 0)), tally: counts}}
		g.busy, g.entrances = []float64{0.15, 0.02}[seed%2], map[*visit]client.Vec3{}
		g.conditions.begin(g.game)
		if seed%3 == 0 {
			g.play(20*time.Second, nil)
			counts["late loads"]++
		}
		g.play(100*time.Second, loadAnticheat(t, h))
		g.conditions.clear(g.game)
		g.Net.Run(2 * maxLag)
		g.Expect("accused", "[]")
	})
	t.Log(counts)
	for _, what := range []string{
		"orders of the script", "shots", "deaths", "drives", "doors", "falls", "surfs", "drinks", "vehicles entered",
		"pickups", "sprints", "reloads", "late loads", "partitions", "freezes of a bot", "stalls of the server",
	} {
		if whole && counts[what] == 0 {
			t.Errorf("the games had no %s", what)
		}
	}
}

func TestAnticheatTellsTheGamemode(t *testing.T) {
	disobey := func(message, order string) func(*harness.Harness, *harness.Bot) {
		return func(h *harness.Harness, b *harness.Bot) {
			h.Do(b.Ignore(message, true))
			h.Eval(order)
		}
	}
	unseen := func(code string) func(*harness.Harness, *harness.Bot) {
		return func(h *harness.Harness, _ *harness.Bot) { h.Eval("unseen(0, () => " + code + ")") }
	}
	cases := []struct {
		name, cheat string
		do          func(*harness.Harness, *harness.Bot)
		// check must be true afterwards.
		check string
	}{
		{"heals", "health", unseen("SetPlayerHealth(0, 100)"), "GetPlayerHealth(0) === 40"},
		{"ignores a script's damage", "health", disobey("SetPlayerHealth", "SetPlayerHealth(0, 10)"), "GetPlayerHealth(0) === 10"},
		{"makes armour", "armour", unseen("SetPlayerArmour(0, 100)"), "GetPlayerArmour(0) === 0"},
		{"makes a weapon", "weapon", unseen("GivePlayerWeapon(0, WEAPON_MINIGUN, 500)"), "true"},
		{"keeps a weapon", "weapon", disobey("ResetPlayerWeapons", "ResetPlayerWeapons(0)"), "true"},
		{"makes ammunition", "ammo", unseen("GivePlayerWeapon(0, WEAPON_UZI, 500)"), "true"},
		{"jumps", "teleport", unseen("SetPlayerPos(0, 700, 500, 3)"), "true"},
		{"jumps to an interior", "teleport", unseen("SetPlayerPos(0, -25, -185, 1000)"), "true"},
		{"jumps to a checkpoint and back", "teleport", func(h *harness.Harness, b *harness.Bot) {
			h.Eval("SetPlayerCheckpoint(0, 600, 500, 3, 5)")
			h.Do(b.Teleport(client.Vec3{X: 600, Y: 500, Z: 3}))
			h.Do(b.Teleport(client.Vec3{X: 500, Y: 500, Z: 3}))
		}, "true"},
		{"leaves a building at the spawn point", "", func(h *harness.Harness, b *harness.Bot) {
			h.Eval("SetPlayerPos(0, -25, -185, 1000); SetPlayerInterior(0, 17)")
			h.Net.Run(maxLag + 2*time.Second)
			h.Do(b.Teleport(client.Vec3{Z: 3}))
			h.Do(b.SendStock("InteriorChanged", nil))
		}, "GetPlayerWeapon(0) === WEAPON_UZI"},
		{"runs too fast", "speed", func(h *harness.Harness, b *harness.Bot) { h.Do(b.MoveTo(client.Vec3{X: 900, Y: 500, Z: 3}, 30)) }, "true"},
		{"is trusted", "", func(h *harness.Harness, b *harness.Bot) {
			h.Eval(`system.call("anticheat.trust", 0, 5000)`)
			h.Do(b.Teleport(client.Vec3{X: 2000, Z: 3}))
		}, "GetPlayerPos(0).x === 2000"},
		{"is pushed by a script", "", func(h *harness.Harness, b *harness.Bot) {
			h.Eval("SetPlayerVelocity(0, 1, 0, 0)")
			h.Do(b.MoveTo(client.Vec3{X: 900, Y: 500, Z: 3}, 50))
		}, "GetPlayerPos(0).x === 900"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			h := harness.New(t, readFile(t, "testdata/anticheat.js"))
			h.LivelyBots = true
			script := loadAnticheat(t, h)
			b := h.Join("Ann")
			h.Do(b.Spawn(0))
			h.Net.Run(time.Second)
			h.Eval("SetPlayerPos(0, 500, 500, 3); SetPlayerHealth(0, 40); SetPlayerArmour(0, 0); GivePlayerWeapon(0, WEAPON_UZI, 10)")
			h.Net.Run(maxLag + 2*time.Second)
			// What the script knows must outlast its reload.
			h.Machine.Post(script.Reload)
			h.Net.Run(time.Second)
			h.Expect("accused.length", "0")

			c.do(h, b)
			h.Net.Run(maxLag + 5*time.Second)
			h.Expect("[...new Set(accused.map((a) => a.cheat))].join()", strconv.Quote(c.cheat))
			h.Expect(c.check, "true")
		})
	}
}

func TestAnticheatOutlastsABrokenListener(t *testing.T) {
	h := harness.New(t, `AddPlayerClass(0, 0, 0, 3, 0); system.expose("anticheat.detected", () => { throw new Error("typo"); });`)
	h.LivelyBots = true
	h.AllowErrors()
	loadAnticheat(t, h)
	b := h.Join("Ann")
	h.Do(b.Spawn(0))
	h.Net.Run(time.Second)
	h.Do(b.Teleport(client.Vec3{X: 2000, Z: 3}))
	h.Net.Run(time.Second)
	h.ExpectLogged(1, "Ann (0) is suspected of teleport")
	h.ExpectLogged(1, "anticheat.detected failed", "typo")
	h.Expect("GetPlayerPos(0).x", "2000")
}

// BenchmarkAnticheat plays one second of running players, who are too far apart to see each other.
func BenchmarkAnticheat(b *testing.B) {
	const getters = "OnPlayerUpdate((id) => { GetPlayerPos(id); GetPlayerHealth(id); });"
	for _, players := range []int{100, 1000} {
		b.Run(fmt.Sprint("none/", players), func(b *testing.B) { runCrowd(b, players, "", false) })
		b.Run(fmt.Sprint("script/", players), func(b *testing.B) { runCrowd(b, players, "", true) })
		b.Run(fmt.Sprint("OnPlayerUpdate/", players), func(b *testing.B) { runCrowd(b, players, getters, false) })
	}
}

func runCrowd(b *testing.B, players int, handlers string, watched bool) {
	const spread = `AddPlayerClass(0, 0, 0, 3, 0);
		OnPlayerSpawn((id) => SetPlayerPos(id, 300 * (id % 100) - 15000, 300 * Math.floor(id / 100) - 19000, 3));`
	h := harness.New(b, spread+handlers, func(s *harness.Setup) {
		s.Config.Server.MaxPlayers = players
		s.Config.Script.Memory *= 4 // the bots are on the same heap
	})
	h.LivelyBots = true
	if watched {
		loadAnticheat(b, h)
	}
	var bots []*harness.Bot
	for i := range players {
		bot := h.Join(fmt.Sprint("Bot", i))
		h.Do(bot.Spawn(0))
		h.Settle()
		bots = append(bots, bot)
	}
	for _, bot := range bots {
		harness.Must(b, bot.MoveTo(client.Vec3{X: bot.View().Self.Pos.X, Y: 19000, Z: 3}, 0))
	}
	for b.Loop() {
		h.Net.Run(time.Second)
		for _, bot := range bots {
			bot.Forget()
		}
	}
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "heap-MiB")
	h.ExpectLogged(0, "is suspected")
}
