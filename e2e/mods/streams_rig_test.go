package mods

import (
	"fmt"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/mod/wire"
)

const streamsPrelude = `
globalThis.heard = [];
OnModStreamEnd((s, why) => { heard.push(s + " " + why + " " + RPCHex(GetModStream(s).state)) });
`

// streamMod is a bot with one mod.
type streamMod struct {
	*client.Mod
	bot *harness.Bot
}

func helloWatching(h *harness.Harness, bot *harness.Bot, name string, watch ...string) streamMod {
	mod, err := bot.Hello(client.ModInfo{Name: name})
	h.Do(err)
	h.Do(mod.WatchStreams(watch...))
	return streamMod{mod, bot}
}

func joinWatching(h *harness.Harness, name string, watch ...string) streamMod {
	return helloWatching(h, h.Join(name), "mod", watch...)
}

// events empties the bot's inbox, and describes its stream events.
func (m streamMod) events() (lines []string) {
	for e := m.bot.Poll(); e != nil; e = m.bot.Poll() {
		switch e := e.(type) {
		case client.StreamBegan:
			lines = append(lines, "begin "+showStream(e.Stream))
		case client.StreamChanged:
			lines = append(lines, "change "+showStream(e.Stream))
		case client.StreamData:
			lines = append(lines, fmt.Sprintf("data %s %x", e.Stream.Name, e.Stream.State))
		case client.StreamEnded:
			lines = append(lines, "end "+e.Stream.Name+" "+e.Reason)
		case client.StreamRefused:
			lines = append(lines, "refused "+e.Action+" "+e.Reason)
		}
	}
	return lines
}

func showStream(s client.ModStream) string {
	line := fmt.Sprintf("%s of %d [%x]", s.Name, s.Owner, s.State)
	for i, set := range []bool{s.Mine, s.Paused, s.Lagging} {
		if set {
			line += []string{" mine", " paused", " lagging"}[i]
		}
	}
	return line
}

func (m streamMod) sendFrame(f wire.Frame) error {
	return m.bot.SendRPC(wire.RPC, wire.Append(nil, 0, f))
}
