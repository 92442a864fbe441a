package tools

// The tools and the scripts beside the gamemode.

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/config"
	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/internal/server"
	"knight/internal/tool/check"
	"knight/scripting/testrunner"
)

func TestTheBundledScriptsPassTheirTestsAndFitEveryBundledGamemode(t *testing.T) {
	if out, err := project.Test(t, testrunner.Options{Path: "../../scripts", Seed: 1}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	mains, _ := filepath.Glob("../../gamemodes/*/main.[jt]s")
	for _, main := range mains {
		cfg := config.Default()
		cfg.Server.Gamemode, cfg.Server.Scripts = main, []string{"../../scripts/admin", "../../scripts/anticheat"}
		var out strings.Builder
		if err := check.Run(cfg, server.Addons{}, &out); err != nil {
			t.Errorf("%v\n%s", err, &out)
		}
	}
}

func TestTheToolsLoadTheScripts(t *testing.T) {
	greeter := func(text string) string { return `OnPlayerConnect((id) => SendClientMessage(id, -1, "` + text + `"));` }
	expecting := func(text string) string {
		return `import { test, expect } from "knight:test";
test("greets", async ({ join, sleep }) => { const bot = await join(); await sleep(100); expect(bot.messages.join()).toMatch(/^` + text + `/); });`
	}
	t.Chdir(testfile.Folder(t, map[string]string{
		"config.toml":               "[server]\ngamemode = 'mode'\nscripts = ['scripts/shop']\n",
		"mode/main.js":              greeter("mode"),
		"mode/main.test.js":         expecting("shop,mode$"),
		"scripts/shop/main.js":      greeter("shop") + `DefineRPC(210, "Buy", { item: "u8" }).handle(() => {});`,
		"scripts/shop/main.test.js": expecting("shop,Welcome to Knight"),
		"scripts/event.js":          greeter("event"),
		"scripts/event.test.js":     expecting("shop,event,Welcome to Knight"),
	}))

	out, err := project.Test(t, testrunner.Options{Seed: 1})
	harness.Must(t, err)
	harness.Contains(t, out, "3 passed")
	out, err = project.Check(t, ".")
	harness.Must(t, err)
	harness.Contains(t, out, "Buy.handle at scripts/shop/main.js:1 (script shop)")

	harness.Must(t, os.WriteFile("scripts/shop/main.js", []byte(`throw new Error("typo");`), 0o666))
	if out, err = project.Check(t, "."); err == nil || !strings.Contains(out, "script=shop") {
		t.Errorf("the check passed a broken script: %v\n%s", err, out)
	}
	if out, err = project.Test(t, testrunner.Options{Path: "mode", Seed: 1}); err == nil || !strings.Contains(out, "cannot load the script") {
		t.Errorf("the tests passed a broken script: %v\n%s", err, out)
	}
}
