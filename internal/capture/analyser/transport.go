package analyser

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/netip"

	"knight/internal/samp/bitstream"
	"knight/internal/samp/raknet"
	"knight/internal/text/codepage"
)

// layout is a message that has no type in package protocol.
type layout struct {
	name string
	read func(*reader) Fields // nil if it has no fields
}

// transport describes RakNet's own messages.
func transport(id uint8) layout {
	switch id {
	case raknet.IDPing:
		return layout{"Ping", func(r *reader) Fields { return Fields{{"clock", r.Uint32()}} }}
	case raknet.IDPong:
		return layout{"Pong", func(r *reader) Fields { return Fields{{"ping_clock", r.Uint32()}, {"clock", r.Uint32()}} }}
	case raknet.IDAskStaticData:
		return layout{"StaticDataRequest", nil}
	case raknet.IDRequest:
		return layout{"ConnectionRequest", func(r *reader) Fields { return Fields{{"password", r.text(r.Remaining() / 8)}} }}
	case raknet.IDAuth:
		return layout{"Auth", func(r *reader) Fields { return Fields{{"text", r.text8()}} }}
	case raknet.IDKeepAlive:
		return layout{"KeepAlive", nil}
	case raknet.IDOpenRequest:
		return layout{"OpenRequest", func(r *reader) Fields { return Fields{{"cookie", r.Uint16()}} }}
	case raknet.IDOpenReply:
		return layout{"OpenReply", nil}
	case raknet.IDCookie:
		return layout{"Cookie", func(r *reader) Fields { return Fields{{"cookie", r.Uint16()}} }}
	case raknet.IDInUse:
		return layout{"AddressInUse", nil}
	case raknet.IDConnected:
		return layout{"Connected", func(r *reader) Fields { return Fields{{"address", r.address()}} }}
	case raknet.IDFull:
		return layout{"ServerFull", nil}
	case raknet.IDDisconnect:
		return layout{"Disconnect", nil}
	case raknet.IDConnectionLost:
		return layout{"ConnectionLost", nil}
	case raknet.IDAccepted:
		return layout{"Accepted", func(r *reader) Fields {
			return Fields{{"address", r.address()}, {"player", r.Uint16()}, {"token", r.Uint32()}}
		}}
	case raknet.IDBanned:
		return layout{"Banned", nil}
	case raknet.IDWrongPassword:
		return layout{"WrongPassword", nil}
	case raknet.IDStaticData:
		return layout{"StaticData", nil}
	}
	return layout{}
}

func (a *analyser) offline(e Entry, plain []byte) error {
	id := plain[0]
	l := transport(id)
	if l.name == "" {
		return fmt.Errorf("it is too short for messages, and %d is no id of the handshake", id)
	}
	// The address begins anew, and so do its message numbers.
	if c := a.connections[ends{e.Client, e.Server}]; c != nil && id == raknet.IDOpenReply && !e.ToServer {
		a.forget(c)
		e.Player = ""
	}
	e.Kind, e.ID, e.Bits = KindTransport, &id, 8*len(plain[1:])
	a.read(&e, l, plain[1:])
	return nil
}

// read shows a payload by its layout.
func (a *analyser) read(e *Entry, l layout, payload []byte) {
	e.Name, e.Fields = l.name, Fields{}
	if l.read != nil {
		r := reader{bitstream.NewReader(payload, 8*len(payload)), a.Codepage}
		e.Fields = l.read(&r)
		if r.Err() != nil {
			e.Fields, e.Error = nil, r.Err().Error()
		}
	}
	a.hideSecrets(e, nil)
	a.message(e, payload)
}

func (a *analyser) acks(e Entry, acks []raknet.Range) {
	ranges := make([]any, len(acks))
	for i, ack := range acks {
		ranges[i] = []any{ack.First, ack.Last}
	}
	e.Kind, e.Name, e.Fields = KindTransport, "Ack", Fields{{"ranges", ranges}}
	a.show(&e)
}

type reader struct {
	bitstream.Reader
	page *codepage.Page
}

func (r *reader) text(size int) string {
	if size < 0 || size > r.Remaining()/8 {
		r.Fail(bitstream.ErrShort)
		return ""
	}
	return r.page.Decode(bytes.TrimSuffix(r.Aligned(size), []byte{0}))
}

func (r *reader) text8() string  { return r.text(int(r.Uint8())) }
func (r *reader) text16() string { return r.text(int(r.Uint16())) }
func (r *reader) text32() string { return r.text(int(r.Uint32())) }

func (r *reader) address() string {
	var ip [4]byte
	binary.LittleEndian.PutUint32(ip[:], r.Uint32())
	return netip.AddrPortFrom(netip.AddrFrom4(ip), r.Uint16()).String()
}

// list reads a 16-bit count, and as many entries.
func (r *reader) list(entry func() Fields) (entries []any) {
	for n := r.Uint16(); n > 0 && r.Err() == nil; n-- {
		entries = append(entries, entry())
	}
	return entries
}
