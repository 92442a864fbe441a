package config

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const ownSettings = `[server]
port = 1
[gamemode]
taxRate = 5
motd = """
[server]
hi"""
file = "a\tb"
pvp = true
ids = [
  1,
]
opens = 2030-01-02T03:04:05Z
[server]
name = "x"
[gamemode.discord]
channel = "1"
[[gamemode.shops]]
x = 1.5
`

func TestGamemodeTable(t *testing.T) {
	for _, c := range []struct{ variable, key, want string }{
		{"X=", "motd", "string [server]\nhi"},
		{"X=", "file", "string a\tb"},
		{"X=", "shops", "[]interface {} [map[x:1.5]]"},
		{"TAX_RATE=0.25", "taxRate", "float64 0.25"},
		{"TAXRATE= 7", "taxRate", "int64 7"},
		{"MOTD=007", "motd", "string 007"},
		{"PVP=off", "pvp", "bool false"},
		{"IDS=4, 5", "ids", "[]interface {} [4 5]"},
		{"IDS=[6]", "ids", "[]interface {} [6]"},
		{"IDS=", "ids", "[]interface {} []"},
		{"OPENS=2031-01-01T00:00:00Z", "opens", "time.Time 2031-01-01 00:00:00 +0000 UTC"},
		{"DISCORD_CHANNEL=2", "discord", "map[string]interface {} map[channel:2]"},
		{"DISCORD_BOT_NAME=b", "discord", "map[string]interface {} map[bot_name:b channel:1]"},
		{"NEW_ONE=0.5", "new_one", "float64 0.5"},
		{"NEW=false", "new", "bool false"},
		{"NEW=007", "new", "string 007"},
		{"NEW=123456789012345678", "new", "string 123456789012345678"},
		{"DOOR_PIN=1234", "door_pin", "string 1234"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			cfg, err := load(t, strings.ReplaceAll(ownSettings, "\n", lineEnd), Sources{Env: []string{"KNIGHT_GAMEMODE_" + c.variable}})
			if got := fmt.Sprintf("%T %[1]v", cfg.Gamemode[c.key]); err != nil || got != c.want || cfg.Server.Name != "x" {
				t.Errorf("%s: %s is %q, %v", c.variable, c.key, got, err)
			}
		}
	}
	cfg, err := load(t, "gamemode.a = 1\nserver.port = 2", Sources{Flags: map[string]string{"gamemode.a": "3", "gamemode.newKey": "x"}})
	if got := fmt.Sprint(cfg.Gamemode); err != nil || got != "map[a:3 newKey:x]" {
		t.Errorf("with flags: %s, %v", got, err)
	}
}

func TestGamemodeMistakes(t *testing.T) {
	for _, c := range []struct{ text, variable, want string }{
		{ownSettings, "TAX_RATE=hunter2", "KNIGHT_GAMEMODE_TAX_RATE: gamemode.taxRate must be a number"},
		{ownSettings, "PVP=hunter2", "must be true or false"},
		{ownSettings, "IDS=1,hunter2", "must be a list"},
		{ownSettings, "OPENS=hunter2", "must be a date"},
		{ownSettings, "DISCORD=hunter2", "must be a table"},
		{ownSettings, "=1", "the name of the key is missing"},
		{"[gamemode]\na_b = 1\na.b = 2", "A_B=3", "could mean a.b or a_b"},
		{"[gamemode]\na = 1\n\na = 2", "X=", "config.toml:4: key a is already"},
		{"[gamemode]\n\ntoken = hunter2", "X=", "config.toml:3: text needs quotes"},
		{"[gamemode]\nday = 2030-13-45", "X=", "config.toml:2: "},
		{"[gamemode]\ntoken = '${T}'", "X=", "is not replaced"},
		{"[[gamemode]]", "X=", "single brackets"},
		{"[gamemodes]", "X=", "[gamemode]"},
	} {
		_, err := load(t, c.text, Sources{Env: []string{"KNIGHT_GAMEMODE_" + c.variable}})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q", c.variable, err, c.want)
		}
	}
}

func TestKeysThatLookSecret(t *testing.T) {
	secret := strings.Fields("password db_pass apiKey API_KEY apikey botToken webhook_url client-secret keys adminPin auth")
	for _, key := range append(strings.Fields("monkey keyboard author passengers spinner tax_rate compass ping"), secret...) {
		c := Config{Gamemode: Table{key: Table{"inner": []any{"value"}}}}
		if hidden := len(c.GamemodeSecrets()) > 0; hidden != slices.Contains(secret, key) {
			t.Errorf("%s: hidden is %v", key, hidden)
		}
	}
}
