package mods

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

func TestBotModFlags(t *testing.T) {
	t.Parallel()
	photo := strings.Repeat("photo", 4000)
	dir := testfile.Folder(t, map[string]string{"me.png": photo, "main.js": `
OnClientModReady((id, mod) => Log("hello from", mod.name, mod.version, mod.capabilities.join("+")));
HandleModCall("twice", async (id, payload) => [...payload, ...(await CallMod(id, "echo", payload))]);
HandleModCall("buy", () => { throw new ModError("poor", "No cash") });
HandleBlob("photo", async (id, offer) => SendBlob(id, new TextDecoder().decode(offer.meta), await offer.accept()));`})
	server := knightd.Serve(t, dir, "-gamemode", ".")
	port := server.Port()
	bot := knightd.Client(t, dir, strings.Fields("-host 127.0.0.1 -port "+port+
		" -name Ann -mod inv@1.2 -capability hud -capability map -call twice=2a00 -blob photo=me.png -wait 2m")...)
	server.Await(`hello from inv 1\.2 hud\+map`)
	bot.Await(`call twice returned 4 bytes, hex 2a002a00\n`)
	bot.Await(`blob photo sent: 20000 bytes\n`)
	bot.Await(fmt.Sprintf(`"me.png": 20000 bytes\n(?s:.*)SHA-256 %x\n`, sha256.Sum256([]byte(photo))))
	knightd.Bot(t, port, "-name Bob -call buy").ExpectExit(1, `call buy failed with poor: "No cash"`)
	knightd.Bot(t, port, "-name Cat -mod a/b").ExpectExit(1, "-mod", "a name is")
}

// TestGeneratedGo gives the output of knightd gen to the Go bot.
func TestGeneratedGo(t *testing.T) {
	t.Parallel()
	dir := testfile.Folder(t, map[string]string{"main.js": messagesGamemode + `
HandleBlob("give", async (id, offer) => { globalThis.last = await offer.accept() });
HandleModCall("last", () => last);`})
	knightd.Run(t, dir, "gen", "-gamemode", ".", "-lang", "go").ExpectExit(0)
	overlay, err := json.Marshal(map[string]map[string]string{
		"Replace": {"testdata/generated/messages/messages.go": filepath.Join(dir, "messages.go")},
	})
	harness.Must(t, err)
	path := filepath.Join(dir, "overlay.json")
	harness.Must(t, os.WriteFile(path, overlay, 0o600))
	harness.Must(t, knightd.Build(t.Context(), dir, "-overlay", path, "./testdata/generated"))
	address := "127.0.0.1:" + knightd.Serve(t, dir, "-gamemode", ".").Port()
	knightd.Exec(t, knightd.Command(filepath.Join(dir, "generated"), dir, address)).ExpectExit(0, "mismatches: []\n", "got 9 of 42\n", "002a0000000900, unhandled: ")
}
