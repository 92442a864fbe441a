package harness

import "knight/internal/text/codepage"

// Seed sets the seed of the network's random delays and losses.
func Seed(seed uint64) Option { return func(s *Setup) { s.Seed = seed } }

// Cyrillic is the [Option] of a server whose code page is windows-1251.
func Cyrillic(s *Setup) { s.Config.Server.Codepage, _ = codepage.Lookup("windows-1251") }

// EchoScript answers custom RPC 200 with the same payload on 201.
const EchoScript = `HandleCustomRPC(200, (rpc) => { SendCustomRPC(rpc.playerid, 201, rpc.payload); }, { max_size: 65535, rate_limit: 0 });`

// NotesScript notes the arguments of events. Its global notes() returns the notes and clears them.
func NotesScript(events ...string) string {
	script := "const seen = []; globalThis.notes = () => seen.splice(0).join('; ');"
	for _, event := range events {
		script += event + "((...args) => { seen.push(['" + event + "', ...args].join(' ')) });"
	}
	return script
}
