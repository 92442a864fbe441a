package client

import (
	"cmp"
	"slices"

	"knight/internal/samp/link"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// LeavePlain names custom RPCs that a mod other than the secure one reads. The server sends them
// unencrypted, unless the gamemode asks for secure. The definitions of the bot's other mods are
// left plain without this call, and those of the secure mod never are.
func (b *Bot) LeavePlain(ids ...uint8) error {
	return b.act(func() {
		all := append(b.security.forOthers, ids...)
		slices.Sort(all)
		b.security.forOthers = slices.Compact(all)
		b.tellPlain()
	})
}

// plainFor returns the custom RPCs that the secure mod leaves to the others, in order.
func (s *security) plainFor(secure *Mod) []uint8 {
	b, ids := secure.bot, slices.Clone(s.forOthers)
	secure = cmp.Or(b.modNamed(secure.Name()), secure) // it may have said hello again
	for _, m := range b.mods {
		for _, d := range m.hello.Definitions {
			ids = append(ids, d.ID)
		}
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id uint8) bool {
		return slices.ContainsFunc(secure.hello.Definitions, func(d wire.Definition) bool { return d.ID == id })
	})
}

// tellPlain sends the list if it has changed. During a handshake it waits for the end, which calls it again.
func (b *Bot) tellPlain() {
	s := &b.security
	if s.link == nil || s.attempt != nil {
		return
	}
	ids := s.plainFor(s.link.mod)
	if slices.Equal(ids, s.link.plain) {
		return
	}
	s.link.plain = ids
	frame := s.link.wrap(wire.RPC, wire.Append(nil, s.link.mod.slot, &wire.SecurePlain{IDs: ids}), protocol.Ordered)
	b.transmit(link.Wrap(nil, protocol.RPC(wire.RPC), frame, protocol.Ordered).ToServer())
}
