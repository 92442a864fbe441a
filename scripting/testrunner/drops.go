package testrunner

import (
	"fmt"
	"slices"

	"knight/internal/world/player"
	"knight/rpc"
)

// drops is what the server dropped of each bot's custom RPCs and packets, by its name.
type drops map[string][]drop

type drop struct {
	what   string
	reason rpc.Reason
	count  int
}

var advice = map[rpc.Reason]string{
	rpc.ClientMod: "its handler is only for client mods, so join with clientMod: true",
	rpc.NotSecure: "it needs the secure channel, so join with secure: true or an identity",
	rpc.Unhandled: "no handler has that id, or no filter matches",
	rpc.MaxSize:   "the payload is larger than its handler allows",
	rpc.RateLimit: "more came in one second than its handler allows",
	rpc.QueueFull: "the bot's queue on the server had no room",
	rpc.Vetoed:    "an outgoing handler stopped it",
	rpc.Invalid:   "the payload does not fit the gamemode's DefineRPC, or the bot's hello named another definition",
}

func (d drops) listener(kind string) func(*player.Player, int, rpc.Reason, int) {
	return func(p *player.Player, id int, reason rpc.Reason, count int) {
		d.add(p, fmt.Sprint(kind, " ", id), reason, count)
	}
}

func (d drops) add(p *player.Player, what string, reason rpc.Reason, count int) {
	list := d[p.Name]
	if i := slices.IndexFunc(list, func(x drop) bool { return x.what == what && x.reason == reason }); i >= 0 {
		list[i].count += count
	} else {
		d[p.Name] = append(list, drop{what, reason, count})
	}
}

func (d drops) explain(name string) []string {
	lines := []string{}
	for _, x := range d[name] {
		lines = append(lines, fmt.Sprintf("the server dropped %d of %s by the rule %s: %s", x.count, x.what, x.reason, advice[x.reason]))
	}
	return lines
}
