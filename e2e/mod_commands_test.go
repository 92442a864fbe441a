package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
)

func (c wireCommands) testModFlags(t *testing.T) {
	photo := strings.Repeat("photo", 4000)
	dir := wireFolder(t, map[string]string{"me.png": photo, "main.js": `
OnClientModReady((id, mod) => Log("hello from", mod.name, mod.version, mod.capabilities.join("+")));
HandleModCall("twice", async (id, payload) => [...payload, ...(await CallMod(id, "echo", payload))]);
HandleModCall("buy", () => { throw new ModError("poor", "No cash") });
HandleBlob("photo", async (id, offer) => SendBlob(id, new TextDecoder().decode(offer.meta), await offer.accept()));`})
	server := c.knightd(t, dir, "-gamemode", ".")
	port := server.port()
	bot := c.start(t, dir, "knight-client", strings.Fields("-host 127.0.0.1 -port "+port+
		" -name Ann -mod inv@1.2 -capability hud -capability map -call twice=2a00 -blob photo=me.png -wait 2m")...)
	server.await(`hello from inv 1\.2 hud\+map`)
	bot.await(`call twice returned 4 bytes, hex 2a002a00\n`)
	bot.await(`blob photo sent: 20000 bytes\n`)
	bot.await(fmt.Sprintf(`"me.png": 20000 bytes\n(?s:.*)SHA-256 %x\n`, sha256.Sum256([]byte(photo))))
	c.bot(t, port, "-name Bob -call buy").expectExit(1, `call buy failed with poor: "No cash"`)
	c.bot(t, port, "-name Cat -mod a/b").expectExit(1, "-mod", "a name is")
}

// testGeneratedGo gives the output of knightd gen to the Go bot.
func (c wireCommands) testGeneratedGo(t *testing.T) {
	dir := wireFolder(t, map[string]string{"main.js": messagesGamemode + `
HandleBlob("give", async (id, offer) => { globalThis.last = await offer.accept() });
HandleModCall("last", () => last);`})
	c.start(t, dir, "knightd", "gen", "-gamemode", ".", "-lang", "go").expectExit(0)
	overlay, err := json.Marshal(map[string]map[string]string{
		"Replace": {"testdata/generated/messages/messages.go": filepath.Join(dir, "messages.go")},
	})
	harness.Must(t, err)
	path := filepath.Join(dir, "overlay.json")
	harness.Must(t, os.WriteFile(path, overlay, 0o600))
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", path, "-o", dir, "./testdata/generated")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	address := "127.0.0.1:" + c.knightd(t, dir, "-gamemode", ".").port()
	wireCommands(dir).start(t, dir, "generated", address).expectExit(0, "mismatches: []\n", "got 9 of 42\n", "002a0000000900, unhandled: ")
}
