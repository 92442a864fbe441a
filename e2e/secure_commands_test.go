package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
)

// testSecure goes from no keys to a sealed echo, as the manual does.
func (c wireCommands) testSecure(t *testing.T) {
	dir := wireFolder(t, map[string]string{"main.js": secureScript})
	knightd := func(args string) *wireProcess { return c.start(t, dir, "knightd", strings.Fields(args)...) }
	keygen := func(args string) string {
		p := knightd("keygen " + args)
		p.expectExit(0)
		return p.await(`public key: (\w{64})\n`)
	}
	server, issuer, ann := keygen("server.key"), keygen("-kind issuer issuer.key"), keygen("-kind client ann.key")
	knightd("keygen server.key").expectExit(1, "exists already")
	knightd("token -issuer server.key -identity ann ann.token -client "+ann).expectExit(1, `"issuer" is needed`)
	knightd("token -issuer issuer.key -identity ann ann.token -client "+ann).expectExit(0, `for "ann" until`)

	configure := func(keyFile string) {
		text := fmt.Sprintf("[server]\ngamemode = 'main.js'\n[secure]\nkey_file = %q\nissuers = [%q, %q]\n", keyFile, ann, issuer)
		harness.Must(t, os.WriteFile(filepath.Join(dir, "config.toml"), []byte(text), 0o600))
	}
	configure("issuer.key")
	knightd("check").expectExit(1, "secure.key_file", `"server" is needed`)
	c.knightd(t, dir).expectExit(1, "secure.key_file", `"server" is needed`)
	configure("server.key")
	knightd("check").expectExit(0, "incoming, secure")

	port := c.knightd(t, dir).port()
	bot := func(flags string) *wireProcess {
		return c.start(t, dir, "knight-client", strings.Fields("-host 127.0.0.1 -port "+port+" "+flags)...)
	}
	honest := bot("-name Ann -key ann.key -token ann.token -customrpc 200 -payload 2a -wait 2m -serverkey " + server)
	honest.await(`secure, as "ann"\n(?s:.*)received RPC 201: 1 bytes, hex 2a, sealed`)
	bot("-name Bob -serverkey "+ann).expectExit(1, "bad_handshake")
}
