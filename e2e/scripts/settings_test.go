package scripts

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/config"
	"knight/internal/dev/harness"
)

func ownSettings(t *testing.T, text string, env ...string) harness.Option {
	file := filepath.Join(t.TempDir(), "config.toml")
	harness.Must(t, os.WriteFile(file, []byte(text), 0o600))
	cfg, err := config.Load(config.Sources{File: file, Env: env})
	harness.Must(t, err)
	return func(s *harness.Setup) { s.Config.Gamemode = cfg.Gamemode }
}

func TestSystemSettings(t *testing.T) {
	harness.New(t, "").Expect(`system.settings`, `{}`)
	h := harness.New(t, "", ownSettings(t, `[gamemode]
		tax = 5
		guild = 123456789012345678
		opens = 1970-01-01T01:00:01+01:00
		day = 2030-01-02
		at = 20:30:00
		shops = [{ x = 1.5 }]`, "KNIGHT_GAMEMODE_TAX=0.5", "KNIGHT_GAMEMODE_MOTD=hi"))
	h.Reload()
	h.Expect(`(({ tax, guild, opens, day, at, shops, motd }) => [tax, guild === 123456789012345678n, opens.getTime(), day, at, shops, motd])(system.settings)`,
		`[0.5,true,1000,"2030-01-02","20:30:00",[{"x":1.5}],"hi"]`)
	h.Expect(`[system.settings, system.settings.shops, system.settings.shops[0]].every(Object.isFrozen)`, `true`)
}

func TestSecretSettingsStayOutOfTheLogAndTheAdminPage(t *testing.T) {
	h := harness.New(t, "", ownSettings(t, `[gamemode]
		motd = "welcome"
		reports = "https://chat.example/api/webhooks/1/hidden`+strings.Repeat("x", 200)+`"
		private_key = "hidden1\nhidden2"
		bot.token = "hidden3hidden3hidden3"`, "KNIGHT_GAMEMODE_DB_PASSWORD=hidden4"))
	h.AllowErrors()
	h.Eval(`const s = system.settings; Log(s); Log(JSON.stringify(s)); Log(s.private_key); Log("bot" + s.bot.token, s.reports.split("/").pop()); 0`)
	h.Save(`SetWeather(system.settings.reports)`)
	h.Save(`throw new Error(system.settings.db_password + " " + system.settings.reports)`)
	h.ExpectLogged(2, "going back")
	shown := h.Log() + fmt.Sprint(*h.World.Meters.Failure)
	harness.Contains(t, shown, "welcome", "***")
	if strings.Contains(shown, "hidden") {
		t.Errorf("a secret shows in %s", shown)
	}
}
