package mods

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

// TestSecureChannelCommands goes from no keys to a sealed echo, as the manual does.
func TestSecureChannelCommands(t *testing.T) {
	t.Parallel()
	dir := testfile.Folder(t, map[string]string{"main.js": secureScript})
	run := func(args string) *knightd.Child { return knightd.Run(t, dir, strings.Fields(args)...) }
	keygen := func(args string) string {
		p := run("keygen " + args)
		p.ExpectExit(0)
		return p.Await(`public key: (\w{64})\n`)
	}
	server, issuer, ann := keygen("server.key"), keygen("-kind issuer issuer.key"), keygen("-kind client ann.key")
	run("keygen server.key").ExpectExit(1, "exists already")
	run("token -issuer server.key -identity ann ann.token -client "+ann).ExpectExit(1, `"issuer" is needed`)
	run("token -issuer issuer.key -identity ann ann.token -client "+ann).ExpectExit(0, `for "ann" until`)

	configure := func(keyFile string) {
		text := fmt.Sprintf("[server]\ngamemode = 'main.js'\n[secure]\nkey_file = %q\nissuers = [%q, %q]\n", keyFile, ann, issuer)
		harness.Must(t, os.WriteFile(filepath.Join(dir, "config.toml"), []byte(text), 0o600))
	}
	configure("issuer.key")
	run("check").ExpectExit(1, "secure.key_file", `"server" is needed`)
	knightd.Serve(t, dir).ExpectExit(1, "secure.key_file", `"server" is needed`)
	configure("server.key")
	run("check").ExpectExit(0, "incoming, secure")

	port := knightd.Serve(t, dir).Port()
	bot := func(flags string) *knightd.Child {
		return knightd.Client(t, dir, strings.Fields("-host 127.0.0.1 -port "+port+" "+flags)...)
	}
	honest := bot("-name Ann -key ann.key -token ann.token -customrpc 200 -payload 2a -wait 2m -serverkey " + server)
	honest.Await(`secure, as "ann"\n(?s:.*)received RPC 201: 1 bytes, hex 2a, sealed`)
	bot("-name Bob -serverkey "+ann).ExpectExit(1, "bad_handshake")
}
