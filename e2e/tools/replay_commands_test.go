package tools

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

func TestRecordKnightClientAndReplayIt(t *testing.T) {
	t.Parallel()
	const game = `OnPlayerConnect((id) => SetPlayerArmour(id, 12.5));`
	dir := testfile.Folder(t, map[string]string{
		"config.toml": "[server]\ngamemode = \"main.js\"\n[script]\ntimeout = \"5s\"\n",
		"main.js": game + `OnPlayerCommandText((id, text) => {
			SendClientMessage(id, -1, text + " health " + GetPlayerHealth(id) + " weapon " + GetPlayerWeapon(id));
			return true;
		});`,
		"main.test.js": `import { test, expect } from "knight:test";
			test("the cheater is kicked", async ({ replay }) => {
				expect((await replay("cheater.jsonl", { passwords: "sesame" })).connected).toBe(false);
			});`,
	})
	command := knightd.ServerCommand(knightd.Path(t, "knightd"), dir)
	console, err := command.StdinPipe()
	harness.Must(t, err)
	server := knightd.Exec(t, command)
	port := server.Port()
	_, err = io.WriteString(console, "recordtraffic Cheater\n")
	harness.Must(t, err)
	server.Await("will be recorded")

	cheater := knightd.Client(t, "", "-port", port, "-name", "Cheater", "-wait", "1m", "-show", "SetPlayerArmour",
		"-lie", `OnFootSync={"health":200}`, "-send", `ClickMap={"pos":{"x":"NaN"}}`, "-send", `207={"weapon":38}`, "-send", `Command={"text":"/login hunter2"}`)
	cheater.Await(`received SetPlayerArmour: \{"armour":12.5\}\n(?s:.*)hunter2 health 200`)
	_, err = io.WriteString(console, "recordtraffic Cheater off\n")
	harness.Must(t, err)
	server.Await("recording saved")
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "recordings", "*"))
	harness.Must(t, os.Rename(paths[0], filepath.Join(dir, "cheater.jsonl")))

	knightd.Run(t, dir, "test").ExpectExit(1, "1 failed")
	fix := game + `OnPlayerUpdate((id) => void (GetPlayerHealth(id) > 100 && Kick(id)));`
	harness.Must(t, os.WriteFile(filepath.Join(dir, "main.js"), []byte(fix), 0o644))
	knightd.Run(t, dir, "test").ExpectExit(0, "1 passed")

	knightd.Bot(t, port, `-send OnFootSync={"wepon":1}`).ExpectExit(1, "-send", `no field "wepon"`)
	knightd.Bot(t, port, `-lie OnFootSync={weapon:1}`).ExpectExit(1, "must be a JSON object")
	knightd.Bot(t, port, `-show Nothing`).ExpectExit(1, `no stock message is named "Nothing"`)
}
