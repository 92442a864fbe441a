package analyser

import (
	"cmp"
	"encoding/binary"
	"maps"
	"net/netip"

	"knight/internal/samp/dump"
	"knight/internal/samp/query"
	"knight/internal/samp/raknet"
)

const (
	maxServers = 4096
	// A datagram that unscrambles to whole messages is strong evidence for its
	// key. An open request passes under one key in 16, and so is weak.
	strong, weak = 16, 1
	// After this many failures, all keys are tried on only one datagram in this many.
	maxMisses = 64
)

// servers works out which ends are SA-MP servers, and what their clients
// scramble with. Only a port's low byte counts, so every key can be tried.
type servers struct {
	port, publicPort uint16
	all              map[netip.AddrPort]*server

	scratch  []byte
	datagram raknet.Datagram
}

// server is an address that is a SA-MP server, or may be one.
type server struct {
	known bool
	key   uint16

	votes   [256]uint16
	sent    int // datagrams of whole messages that were not scrambled
	misses  int
	queried bool
}

func (all *servers) at(addr netip.AddrPort) *server {
	if all.all[addr] == nil {
		if len(all.all) >= maxServers {
			maps.DeleteFunc(all.all, func(_ netip.AddrPort, s *server) bool { return !s.known })
		}
		if len(all.all) >= maxServers {
			clear(all.all)
		}
		all.all[addr] = new(server)
	}
	return all.all[addr]
}

func (all *servers) isKnown(addr netip.AddrPort) bool {
	return all.all[addr] != nil && all.all[addr].known
}

func (all *servers) mayBe(addr netip.AddrPort) bool { return all.port == 0 || addr.Port() == all.port }

// observe collects the evidence in a datagram, before the datagram is handled.
func (all *servers) observe(d dump.Datagram) {
	if len(d.Data) < 2 || d.Damage != nil || all.isKnown(d.From) || all.isKnown(d.To) || query.IsQuery(d.Data) {
		return
	}
	if all.mayBe(d.From) && all.weigh(d.Data) == strong {
		all.at(d.From).sent++
	}
	const checksumBits = 0xAA
	if !all.mayBe(d.To) || d.Data[0]&^checksumBits != 0 {
		return
	}
	s, own, found := all.at(d.To), cmp.Or(all.publicPort, d.To.Port()), false
	onlyOwn := all.publicPort != 0 || (s.misses > maxMisses && s.misses%maxMisses != 0)
	for key := range uint16(len(s.votes)) {
		if onlyOwn && key != own&0xFF {
			continue
		}
		all.scratch = append(all.scratch[:0], d.Data...)
		if plain, ok := raknet.Deobfuscate(all.scratch, key); ok {
			weight := all.weigh(plain)
			s.votes[key], found = min(s.votes[key]+weight, 1<<15), found || weight > 0
		}
	}
	if !found {
		s.misses++
	}
	key, best, second := s.leader(own)
	if best >= 2*strong && (key == own || best >= second+3*strong) {
		s.known, s.key = true, key
	}
}

func (all *servers) weigh(plain []byte) uint16 {
	switch {
	case len(plain) == 3 && plain[0] == raknet.IDOpenRequest:
		return weak
	case !raknet.IsOffline(plain) && all.datagram.Decode(plain) == nil && len(all.datagram.Messages) > 0:
		return strong
	}
	return 0
}

// leader returns the key with the most evidence. In a tie, that of the server's own port wins.
func (s *server) leader(own uint16) (key, best, second uint16) {
	key, best = own, s.votes[own&0xFF]
	for other, votes := range s.votes {
		switch {
		case votes > best:
			key, best, second = uint16(other), votes, best
		case other != int(own&0xFF):
			second = max(second, votes)
		}
	}
	return key, best, second
}

// find returns the server at one end of d. If now is set, no more evidence
// will come in time, so weaker evidence is enough.
func (all *servers) find(d dump.Datagram, now bool) (s *server, toServer bool) {
	switch {
	case all.isKnown(d.To):
		return all.all[d.To], true
	case all.isKnown(d.From):
		return all.all[d.From], false
	case !now:
		return nil, false
	}
	if s := all.guess(d.To); s != nil {
		return s, true
	}
	return all.guess(d.From), false
}

// guess does not store its result, so that better evidence can still change it.
func (all *servers) guess(addr netip.AddrPort) *server {
	s, own := all.all[addr], cmp.Or(all.publicPort, addr.Port())
	named := all.port != 0 && addr.Port() == all.port
	if s == nil {
		if named {
			return &server{key: own}
		}
		return nil
	}
	key, best, _ := s.leader(own)
	opened := best%strong >= 2*weak // once for the cookie, and once with it
	if named || opened || s.sent > 3+s.misses || (best >= strong && s.misses < maxMisses && (key == own || s.sent > 0)) {
		s.key = key
		return s
	}
	return nil
}

// isRequest tells a query from its reply, which begins alike.
func (all *servers) isRequest(d dump.Datagram) (request bool) {
	asked := func(addr netip.AddrPort) bool {
		s := all.all[addr]
		return (s != nil && (s.known || s.queried)) || (all.port != 0 && addr.Port() == all.port)
	}
	dialled := binary.LittleEndian.Uint16(d.Data[8:])
	switch {
	case asked(d.To) != asked(d.From):
		return asked(d.To)
	case (dialled == d.To.Port()) != (dialled == d.From.Port()):
		request = dialled == d.To.Port()
	default:
		_, err := query.Parse(d.Data)
		request = err == nil || len(d.Data) == query.HeaderSize
	}
	if request {
		all.at(d.To).queried = true
	}
	return request
}
