package testrunner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestANamedGamemodePicksItsTests(t *testing.T) {
	project := fstest.MapFS{"config.toml": {Data: []byte("[server]\ngamemode = 'modes/race'")}}
	for name := range strings.FieldsSeq(`modes/race/main.js modes/race/main.test.js modes/duel/main.ts modes/duel/more/a.test.ts
		modes/untested/main.js modes/race/dist/built.js tests/b.test.js`) {
		project[name] = &fstest.MapFile{}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, project); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ cwd, gamemode, path, want string }{
		{".", "", "", "modes/duel/more/a.test.ts modes/race/main.test.js tests/b.test.js"},
		{".", "modes/duel", "", "modes/duel/more/a.test.ts"},
		{".", "./modes/duel/main.ts", "modes", "modes/duel/more/a.test.ts"},
		{".", filepath.Join(root, "modes/duel"), "", "modes/duel/more/a.test.ts"},
		{".", "modes/race/", "", "modes/race/main.test.js tests/b.test.js"},
		{".", "modes/duel", "tests", "tests/b.test.js"},
		{".", "modes/duel", "modes/race", "modes/race/main.test.js"},
		{".", "modes/untested", "modes", "no test of modes/untested found in modes; the tests there are those of other gamemodes"},
		{".", "modes/typo", "", "there is no gamemode modes/typo"},
		{"modes/race", "dist/built.js", "", "main.test.js"},
		{"modes/race", "../duel", "", "../duel/more/a.test.ts"},
	} {
		t.Chdir(filepath.Join(root, c.cwd))
		o := Options{Path: c.path, Settings: Settings{Flags: map[string]string{}}}
		if c.gamemode != "" {
			o.Settings.Flags[gamemodeKey] = c.gamemode
		}
		files, err := pickTests(o)
		got := filepath.ToSlash(strings.Join(files, " "))
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestTheRepositoryHasOnlyTestsOfBundledGamemodesAndScripts(t *testing.T) {
	t.Chdir("../..")
	files, err := pickTests(Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		cfg, err := settingsFor(file, Settings{})
		ofGamemode := within(file, "gamemodes") && within(file, cfg.Server.Gamemode)
		ofScript := within(file, "scripts") && slices.ContainsFunc(cfg.Server.Scripts, func(script string) bool { return within(file, script) })
		if err != nil || !ofGamemode && !ofScript {
			t.Errorf("%s would run against %q and %q: %v", file, cfg.Server.Gamemode, cfg.Server.Scripts, err)
		}
	}
}
