// Package traffic turns a recording's datagrams into whole messages. It stands
// apart from capture so that the transport's own tests can import that.
package traffic

import (
	"fmt"
	"slices"
	"time"

	"knight/internal/capture"
	"knight/internal/samp/query"
	"knight/internal/samp/raknet"
)

// Message is one RakNet message, those of the handshake and pings included.
type Message struct {
	At          time.Duration // of the datagram that completed it
	Client      int
	ToServer    bool
	Reliability raknet.Reliability
	Channel     uint8
	Body        []byte
	Bits        int
}

// key names a message number or a split id in one direction of one connection.
type key struct {
	client   int
	toServer bool
	id       uint16
}

// Messages returns the messages of rec in the order of arrival, with split ones
// joined and resends left out. It panics on a datagram that does not decode.
func Messages(rec capture.Recording) []Message {
	var all []Message
	seen, splits := map[key]bool{}, map[key][]raknet.Message{}
	for _, d := range rec.Datagrams {
		for _, m := range unpack(rec, d) {
			number := key{d.Client, d.ToServer, m.Number}
			if seen[number] {
				continue
			}
			seen[number] = true
			if m.Split {
				id := key{d.Client, d.ToServer, m.SplitID}
				splits[id] = append(splits[id], m)
				if len(splits[id]) < int(m.Parts) {
					continue
				}
				m.Body, m.Bits = join(splits[id])
			}
			all = append(all, Message{d.At, d.Client, d.ToServer, m.Reliability, m.Channel, m.Body, m.Bits})
		}
	}
	return all
}

func unpack(rec capture.Recording, d capture.Datagram) []raknet.Message {
	if query.IsQuery(d.Data) {
		return nil
	}
	plain, ok := slices.Clone(d.Data), true
	if d.ToServer {
		plain, ok = raknet.Deobfuscate(plain, rec.Port)
	}
	if !ok {
		panic(fmt.Errorf("%s at %v: wrong checksum", rec.Name, d.At))
	}
	if raknet.IsOffline(plain) {
		return nil
	}
	var datagram raknet.Datagram
	if err := datagram.Decode(plain); err != nil {
		panic(fmt.Errorf("%s at %v: %w", rec.Name, d.At, err))
	}
	return datagram.Messages
}

func join(parts []raknet.Message) (body []byte, bits int) {
	slices.SortFunc(parts, func(a, b raknet.Message) int { return int(a.Part) - int(b.Part) })
	for _, part := range parts {
		body, bits = append(body, part.Body...), bits+part.Bits
	}
	return body, bits
}
