package network

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/scripting/testrunner"
)

func TestGamemodeTestsCanJoinAsAGame(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.js": `OnPlayerText((id, text) => void SendClientMessage(id, -1, "bytes: " + text.length));`,
		"main.test.js": `import { test, expect } from "knight:test";
			test("a phone", async ({ join }) => {
			  const bot = await join({ game: "android" });
			  await bot.spawn();
			  await bot.say("x".repeat(200));
			  expect(bot.messages).toContain("bytes: 200");
			  await expect((async () => join({ game: "console" }))()).rejects.toThrow('"pc" or "android"');
			});`,
	} {
		harness.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	var out bytes.Buffer
	settings := testrunner.Settings{Flags: map[string]string{"script.timeout": "5s"}}
	err := testrunner.Run(t.Context(), testrunner.Options{Path: dir, Output: &out, Settings: settings})
	if err != nil || !strings.Contains(out.String(), "1 passed") {
		t.Errorf("%v\n%s", err, &out)
	}
}
