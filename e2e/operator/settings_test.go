package operator

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

const settingsScript = `
SetWeather(17); SetWorldTime(3); SetGravity(0.25); EnableStuntBonusForAll(false); SetGameModeText("Derby");
AllowInteriorWeapons(0); DisableInteriorEnterExits(); DisableNameTagLOS(); ShowNameTags(0); SetNameTagDrawDistance(25);
ShowPlayerMarkers(PLAYER_MARKERS_MODE_STREAMED); UsePlayerPedAnims(); EnableZoneNames(1); SetDeathDropAmount(50);
LimitPlayerMarkerRadius(80); SendRconCommand("hostname Scripted");`

func TestSettingsReachNewPlayersAndRevert(t *testing.T) {
	t.Parallel()
	h := harness.New(t, settingsScript)
	bot := h.Join("Bot_One")
	harness.Equal(t, harness.Received[protocol.InitGame](bot), protocol.InitGame{
		Weather: 17, Hour: 3, Gravity: 0.25, NoEnterExits: true, NameTagDistance: 25, MarkerMode: 2, CjWalk: true,
		ZoneNames: true, DeathDrop: 50, Hostname: "Scripted",
		ChatRadius: 200, OnFootRate: 30, InCarRate: 30, FiringRate: 30, Multiplier: 10, LagComp: 1,
	})
	if s := h.World.ServerVars; !s.LimitMarkers || s.MarkerRadius != 80 {
		t.Errorf("the marker radius is %v, %v", s.LimitMarkers, s.MarkerRadius)
	}
	bot.Forget()
	h.Reload()
	harness.Equal(t, bot.Frames())

	h.Save(settingsScript + "SetWeather(5);")
	harness.Equal(t, harness.Received[protocol.SetWeather](bot), protocol.SetWeather{Weather: 5})
	harness.Equal(t, []int{len(bot.Frames())}, 1)

	bot.Forget()
	h.Save("")
	harness.Equal(t, harness.Received[protocol.SetWeather](bot), protocol.SetWeather{Weather: 10})
	harness.Equal(t, harness.Received[protocol.SetWorldTime](bot), protocol.SetWorldTime{Hour: 12})
	harness.Equal(t, harness.Received[protocol.SetGravity](bot), protocol.SetGravity{Gravity: 0.008})
	harness.Equal(t, harness.Received[protocol.EnableStuntBonus](bot), protocol.EnableStuntBonus{On: true})
	want := harness.Received[protocol.InitGame](harness.New(t, "").Join("Bot_Two"))[0]
	want.Player = 1
	harness.Equal(t, harness.Received[protocol.InitGame](h.Join("Bot_Two")), want)
}

func TestSettingsFromPlayOutlastAReload(t *testing.T) {
	t.Parallel()
	script := settingsScript + `system.once("map", () => SendRconCommand("mapname Once"));`
	h := harness.New(t, script)
	h.AllowErrors()
	bot := h.Join("Bot_One")
	h.Eval("SetWeather(8); SetGravity(0.5)")
	h.Console("hostname Typed")
	const state = `["weather", "gravity", "hostname", "mapname", "gamemodetext"].map((name) => GetConsoleVarAsString(name)).join()`
	bot.Forget()
	h.Reload()
	h.Save(`SetWeather(1); SetGameModeText("Broken"); throw new Error("oops");`)
	harness.Equal(t, bot.Frames())
	h.Expect(state, `"8,0.5,Typed,Once,Derby"`)
	h.Save(script + "SetGravity(0.125);")
	h.Expect(state, `"8,0.125,Typed,Once,Derby"`)
	h.Expect("GetGravity()", "0.125")
}

func TestSettingsHoldWhileALoadWaits(t *testing.T) {
	t.Parallel()
	script := `system.start(() => new Promise((done) => setTimeout(done, 3000))); SendRconCommand("password secret");`
	h := harness.New(t, script)
	h.Console("hostname Before")
	h.Reload()
	h.Console("language Typed")
	harness.Contains(t, askQuery(t, h, "i"), "\x01\x00\x00\x64\x00\x06\x00\x00\x00Before", "Typed")
	h.Net.Run(3 * time.Second)
	h.ExpectLogged(1, "gamemode reloaded")
	h.Reload()
	h.Net.Run(4 * time.Second)
	harness.Contains(t, askQuery(t, h, "i"), "Before", "Typed")
}

func TestLagCompensationSetting(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Game.LagCompensation = false })
	harness.Equal(t, []uint32{harness.Received[protocol.InitGame](h.Join("Bot_One"))[0].LagComp}, 0)
	harness.Contains(t, askQuery(t, h, "r"), "lagcomp\x03Off")
}

func TestServerFunctions(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "", withRconPassword)
	bot := h.Join("Bot_One")
	for code, want := range map[string]string{
		`GetMaxPlayers()`: "100",
		`["maxplayers", "server.max_players", "stream_rate", "game.stream_interval", "rcon", "hostname", "nope"].map((n) => GetServerVarAsInt(n))`: "[100,100,1000,1000,1,null,null]",
		`["HostName", "server.codepage", "log.level", "server.bind", "gravity"].map((n) => GetServerVarAsString(n))`:                               `["Knight server","windows-1252","info","0.0.0.0","0.008"]`,
		`["rcon_password", "rcon.password", "RCON.Password", "nope"].map((n) => GetConsoleVarAsString(n))`:                                         "[null,null,null,null]",
		`["lagcompmode", "script.watch", "limits.players_per_address", "nope"].map((n) => GetServerVarAsBool(n))`:                                  "[true,true,false,false]",
		`SHA256_PassHash("ab", "c")`:                                         `"BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD"`,
		`SHA256_Hash("é", "")`:                                               `"DE2E331D891AE267A7009CB45B4E8830F170E0C937288EA2731A1941C7A53B0D"`,
		`SHA256_Hash("я", "")`:                                               `"9B21F5CF014C9EFB35110DCCCF3A74EAB7FB903D1CA2F4054B3DAD9FFABB7727"`,
		`[0, 24, 19, 49, 54, 55, -1].map(GetWeaponName)`:                     `["Fist","Desert Eagle",null,"Vehicle","Splat",null,null]`,
		`[1189, 1813].map(GetAnimationName)`:                                 `[{"animationLibrary":"PED","animationName":"IDLE_STANCE"},null]`,
		`["Bot_[1]", "ab", "a b c", "é_bot"].map((n) => IsValidNickName(n))`: "[true,false,false,false]",
		`["weburl", "hostname"].map((n) => IsValidServerRule(n))`:            "[true,false]",
		`SetWorldTime(24), GetConsoleVarAsString("worldtime")`:               `"00:00"`,
	} {
		h.Expect(code, want)
	}
	for mode, want := range map[string]uint32{"true": 1, "false": 0, "2": 2} {
		h.Eval("ShowPlayerMarkers(" + mode + ")")
		harness.Equal(t, []uint32{h.World.ServerVars.Game.MarkerMode}, want)
	}
	h.ExpectThrow("SetGravity(-51)", "SetGravity", "gravity")
	h.ExpectThrow("ShowPlayerMarkers(3)", "ShowPlayerMarkers", "mode")
	h.Eval("CreateExplosion(1, 2, 3, 12, 4.5)")
	harness.Equal(t, harness.Received[protocol.CreateExplosion](bot), protocol.CreateExplosion{Pos: geom.Vec3{X: 1, Y: 2, Z: 3}, Type: 12, Radius: 4.5})
}

func TestTicksAreMeasured(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "", func(s *harness.Setup) { s.Uptime = 1 << 32 * time.Millisecond })
	h.Net.Run(3 * time.Second)
	h.Expect("[Math.floor((GetTickCount() - 2 ** 32) / 1000), GetServerTickRate() < 10]", "[3,true]")
	h.Eval("setInterval(() => {}, 10)")
	h.Net.Run(3 * time.Second)
	h.Expect("Math.floor(GetServerTickRate() / 10)", "10")
}
