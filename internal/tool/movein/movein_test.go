package movein

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/internal/config"
	"knight/internal/text/codepage"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, path string, page *codepage.Page) *Server {
	t.Helper()
	s, err := Read(path, page)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func expect(t *testing.T, s *Server, settings map[string]string, bans []string, reported ...string) {
	t.Helper()
	if !maps.Equal(s.Settings, settings) {
		t.Errorf("the settings are\n%q, want\n%q", s.Settings, settings)
	}
	var got []string
	for _, e := range s.Bans {
		got = append(got, fmt.Sprint(e.Target, "|", e.Name, "|", e.Reason, "|", e.Time.Format(time.DateTime)))
	}
	if !slices.Equal(got, bans) {
		t.Errorf("the bans are\n%q, want\n%q", got, bans)
	}
	var report strings.Builder
	s.Report(&report)
	for _, part := range reported {
		if !strings.Contains(report.String(), part) {
			t.Errorf("the report lacks %q:\n%s", part, &report)
		}
	}
	if strings.Contains(report.String(), "hunter") {
		t.Errorf("the report shows a password:\n%s", &report)
	}
}

const undated = "|0001-01-01 00:00:00"

func TestFromSAMP(t *testing.T) {
	expect(t, read(t, "testdata/samp/server.cfg", nil), map[string]string{
		"rcon.password": "007", "server.max_players": "150", "server.port": "7788", "server.name": `Café "Los Santos" #1`,
		"browser.website": "http://roleplay.example/forum", "game.stream_distance": "300", "game.lag_compensation": "false",
		"server.password": "", "server.language": "English", "server.scripts": "scripts/admin,scripts/maps",
	}, []string{
		"192.0.2.7|Bot_One|INGAME BAN|2024-01-31 18:00:05", "198.51.100.*||IP BAN|2024-02-01 09:30:00",
		"203.0.113.9|Bot_Two|flying - again" + undated, "203.0.113.10||" + undated,
	}, `gamemode0: Knight runs no Pawn; port "roleplay 1"`, `"admin maps"`, `"streamer mysql"`, "announce: left off", "SetWeather(5)",
		"stream_rate: game.stream_interval must be", "echo lanmode mysql_password", `samp.ban:4: "203.0.113.999"`, "hostname has a #", "2 of them without a date")
}

func TestFromOpenMP(t *testing.T) {
	expect(t, read(t, "testdata/openmp/config.json", nil), map[string]string{
		"server.name": "Café Los Santos", "server.max_players": "200", "server.password": "12345678901234567890123", "server.port": "7788",
		"browser.website": "https://roleplay.example", "browser.discord": "https://chat.example/abc", "game.stream_distance": "250", "rcon.query": "true",
	}, []string{"192.0.2.7|Bot_One|flying|2024-01-31 18:00:05", "198.51.*.*|||2024-02-01 09:30:00"},
		"announce game.gravity network.bind pawn.legacy_plugins\n", `SetGameModeText("Roleplay")`, "UsePlayerPedAnims()",
		"rcon.password: everyone knows", "network.mtu", `bans.json:4: "2001:db8::1"`)
}

func TestLogging(t *testing.T) {
	dir := func(logging string) string {
		return filepath.Join(folder(t, map[string]string{"config.json": `{"logging": {` + logging + `}}`}), "config.json")
	}
	expect(t, read(t, dir(`"enable": true, "file": "C:\\old\\log.txt", "log_chat": true, "log_queries": false`), nil),
		map[string]string{"log.file": "logs/knightd-log.txt", "rcon.query": "false"}, nil,
		"logging.log_chat: Knight logs no chat", "logging.enable logging.log_queries\n")
	expect(t, read(t, dir(`"enable": false, "file": "log.txt"`), nil), map[string]string{"rcon.query": "false"}, nil, "logging.enable: Knight always")
}

func TestFilesAsPeopleLeaveThem(t *testing.T) {
	cyrillic, _ := codepage.Lookup("1251")
	dir := folder(t, map[string]string{
		"server.cfg":  "# old\r\nport 1\r\n  PORT\t2 # new\r\nhostname \xc7\xe0\xec\xee\xea\r\npassword=hunter2\r\nmaxplayers 1,000\r\n",
		"samp.ban":    "\r\n192.0.2.7 [1/2/2024 | 9:30:00] Ann - \xf7\xe8\xf2\r\n",
		"config.json": "\ufeff// mine\n{ /* \" */ \"name\": \"Замок // 1\", \"password\": 12345678901234567890123, \"logo\": null }",
	})
	expect(t, read(t, filepath.Join(dir, "server.cfg"), cyrillic),
		map[string]string{"server.port": "2", "server.name": "Замок", "server.codepage": "windows-1251"},
		[]string{"192.0.2.7|Ann|чит|2024-02-01 09:30:00"}, "password=\n", `maxplayers: "1,000"`, "config.json lies beside it")

	if err := os.Remove(filepath.Join(dir, "samp.ban")); err != nil {
		t.Fatal(err)
	}
	expect(t, read(t, filepath.Join(dir, "config.json"), nil),
		map[string]string{"server.name": "Замок // 1", "server.password": "12345678901234567890123", "rcon.query": "false"},
		nil, "config.json:2: name: the code page windows-1252 has no 'З'", "neither samp.ban nor bans.json")
}

func TestAnyDashEndsABannedName(t *testing.T) {
	dir := folder(t, map[string]string{
		"server.cfg": "port 2",
		"samp.ban":   "192.0.2.7 [1/2/24 | 9:30:00] Ann – flew - twice\n192.0.2.8 [1/2/24 | 9:30:00] Bob - sped — twice\n192.0.2.9 [1/2/24 | 9:30:00] Cy —\n",
	})
	expect(t, read(t, filepath.Join(dir, "server.cfg"), nil), map[string]string{"server.port": "2"}, []string{
		"192.0.2.7|Ann|flew - twice|2024-02-01 09:30:00", "192.0.2.8|Bob|sped — twice|2024-02-01 09:30:00", "192.0.2.9|Cy||2024-02-01 09:30:00",
	})
}

func TestBanLinesAsServersLeaveThem(t *testing.T) {
	const at, when = " [13/01/24 | 18:00:00] ", "|2024-01-13 18:00:00"
	dir := folder(t, map[string]string{"server.cfg": "port 2", "bans.json.txt": "[]", "SAMP.BAN": strings.Join([]string{
		"192.0.2.7" + at + "Ann - INGAME BAN192.0.2.8" + at + "Bob - INGAME BAN192.0.2.9",
		"192.0.2.***" + at + "NONE - IP BAN",
		"198.51.* old range 198.51.100.1" + at + "Cy - advertised 203.0.113.200",
		"203.0.113.1\r" + at + "NONE - IP BAN",
		"203.0.113.2, 203.0.113.3 proxies",
		"\uFEFF203.0.113.4[13/01/24 | 18:00:00]  - no name",
		"# 203.0.113.5" + at + "Di - lifted",
		"203.0.113.6" + at + "Ed - warning 3192.0.2.10" + at + "Flo - speed",
		"127.0.0.1",
		"203.0.113.7" + at + "Gus - code 145.1.2.8" + at + "Hal - speed",
	}, "\n")})
	expect(t, read(t, filepath.Join(dir, "server.cfg"), nil), map[string]string{"server.port": "2"}, []string{
		"192.0.2.7|Ann|INGAME BAN" + when, "192.0.2.8|Bob|INGAME BAN" + when, "192.0.2.9||" + undated, "192.0.2.*||IP BAN" + when,
		"198.51.*.*||old range" + undated, "198.51.100.1|Cy|advertised 203.0.113.200" + when, "203.0.113.1||IP BAN" + when,
		"203.0.113.2||proxies" + undated, "203.0.113.3||proxies" + undated, "203.0.113.4||no name" + when, "203.0.113.6|Ed|warning 3" + when,
		"192.0.2.10|Flo|speed" + when, "127.0.0.1||" + undated, "203.0.113.7|Gus|code" + when, "145.1.2.8|Hal|speed" + when,
	}, "samp.ban:9: an address is joined", "145.1.2.8 is banned; if that reason ends in a digit, 45.1.2.8 or 5.1.2.8 was meant", "bans.json.txt was not read", "127.0.0.1 is banned")
}

func TestVariables(t *testing.T) {
	t.Setenv("RCON_PASSWORD", "hunter2")
	from := func(text string) *Server {
		return read(t, filepath.Join(folder(t, map[string]string{"config.json": text}), "config.json"), nil)
	}
	expect(t, from(`{ // ${UNUSED}
		"name": "${NAME:-My \"own\"} for $$5 or $6", "language": ${LANGUAGE:-"Polski"}, "website": "${SITE:-https://a.example}",
		"max_players": "${SLOTS:-50}", "logo": "https://${HOST}/logo.png",
		"network": {"port": 77${N:-88}, "bind": "${BIND}"}, "game": {"weather": ${WEATHER:-5}}, "password": "$${hunter}$$",
		"rcon": {"enable": ${RCON:-true}, "password": "${RCON_PASSWORD}"}}`), map[string]string{
		"server.name": `My "own" for $5 or $6`, "server.language": "Polski", "browser.website": "https://a.example", "server.max_players": "50",
		"server.port": "7788", "rcon.query": "true", "server.password": "${hunter}$",
	}, nil, "config.json:5: rcon.password comes from ${RCON_PASSWORD}. Set KNIGHT_RCON_PASSWORD in its place. Until then RCON is off.",
		"KNIGHT_SERVER_BIND", "KNIGHT_BROWSER_LOGO", "KNIGHT_SERVER_PORT", "SetWeather(5)", "one $ for $$")

	for _, secret := range []string{`"${P}"`, `${P}`, `"${P:-hunter2}"`, `${P:-"hunter2"}`, `"hunter${P}"`, `"${hunter!}"`, `"$${hunter}"`, `"hunter\n"`} {
		text := `{"password": ` + secret + `, "rcon": {"password": ` + secret + `}}`
		s, again := from(text), from(text)
		password := s.Settings["server.password"]
		if len(password) < 20 || password == again.Settings["server.password"] {
			t.Errorf("%s gives the password %q", secret, password)
		}
		expect(t, s, map[string]string{"server.password": password, "rcon.query": "false"}, nil, "server.password is a random one")
	}
}

func TestAPasswordThatAnyoneCouldGuessLeavesRCONOff(t *testing.T) {
	for _, value := range []string{`false`, `0`, `"changeme"`, `"changeme1"`} {
		dir := folder(t, map[string]string{"config.json": `{"rcon": {"password": ` + value + `}}`})
		expect(t, read(t, filepath.Join(dir, "config.json"), nil), map[string]string{"rcon.query": "false"}, nil, "config.json:1: rcon.password")
	}
}

func TestTheCodepageIsStatedNotGuessed(t *testing.T) {
	cyrillic, _ := codepage.Lookup("1251")
	for name, text := range map[string]string{"server.cfg": "\uFEFFhostname Замок", "config.json": `{"name": "Замок"}`} {
		if s := read(t, filepath.Join(folder(t, map[string]string{name: text}), name), cyrillic); s.Settings["server.name"] != "Замок" {
			t.Errorf("%s gives %q", name, s.Settings)
		}
	}
	_, err := Read(filepath.Join(folder(t, map[string]string{"server.cfg": "port 1\nhostname Замок"}), "server.cfg"), cyrillic)
	if !strings.Contains(fmt.Sprint(err), "server.cfg:2: this is UTF-8, and -codepage says windows-1251") {
		t.Errorf("got %v", err)
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	for _, c := range [][3]string{
		{"server.cfg", "port 1\nhostname \xc7\xe0", "server.cfg:2: byte 0xC7"},
		{"server.cfg", "hostname \xc7\xe0", "-codepage"},
		{"server.cfg", "", "no setting of"},
		{"server.cfg", "{\n/*\n*/\"name\": 1,\n}", "server.cfg:3: not valid JSON: no comma may follow"},
		{"server.cfg", `{"name": "a"} {}`, "not valid JSON"},
		{"server.cfg", "{\n\"password\": hunter2}", "server.cfg:2: not valid JSON: names and texts need double quotes"},
		{"server.cfg", "{\n${MORE}\n\"name\": \"a\"}", "${...} stands here for more than one value"},
		{"bans.json", `{"version": 1, "bans": []}`, "bans.json: it is not a JSON list"},
		{"bans.json", `[{"address": `, "bans.json:1: not valid JSON: the file ends"},
	} {
		files := map[string]string{"server.cfg": "port 1"}
		files[c[0]] = c[1]
		if _, err := Read(filepath.Join(folder(t, files), "server.cfg"), nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestAdviceNamesRealSettingsAndFunctions(t *testing.T) {
	typings, err := os.ReadFile("../../../gamemodes/knight.d.ts")
	if err != nil {
		t.Fatal(err)
	}
	for key, f := range rulesByKey(true) {
		if _, known := new(config.Config).Get(f.setting); !known && f.setting != "" {
			t.Errorf("%s goes to %s, which is no setting", key, f.setting)
		}
		if f.setting == "server.scripts" {
			continue // takeScripts reads it
		}
		_, advice := f.convert("2")
		if function, ok := strings.CutPrefix(fmt.Sprint(advice), "call "); ok {
			function = function[:strings.IndexAny(function, "(,")]
			if !strings.Contains(string(typings), "function "+function+"(") {
				t.Errorf("%s: there is no function %s", key, function)
			}
		}
	}
}

// Whatever is taken over, the server must read back as it was meant.
func FuzzFiles(f *testing.F) {
	seeds, _ := filepath.Glob("testdata/*/*.*")
	for _, path := range seeds {
		data, _ := os.ReadFile(path)
		f.Add(string(data))
	}
	f.Add(`{"name": "a\\b \u00ad\" = true", "password": true, "logo": "007"}`)
	f.Fuzz(func(t *testing.T, text string) {
		s := &Server{Settings: map[string]string{}}
		text = strings.ToValidUTF8(text, "")
		_, _, _ = s.takeSettings(text, strings.HasPrefix(text, "{")), s.takeSAMPBans(text), s.takeOpenMPBans(text)
		dir := folder(t, map[string]string{"config.toml": config.Fill(config.Sample(), s.Settings)})
		cfg, err := config.Load(config.Sources{File: filepath.Join(dir, "config.toml")})
		for _, value := range s.Settings {
			if _, lacks := codepage.Default.Lacks(value); lacks {
				return // which Load reports
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range s.Settings {
			value, _ := cfg.Get(name)
			if got, isText := value.(string); isText && got != want {
				t.Errorf("%s is %q, want %q", name, got, want)
			}
		}
	})
}
