package analyser

import (
	"fmt"
	"net/netip"
	"reflect"
	"time"

	"knight/internal/modchan/schema"
	"knight/internal/samp/dump"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// Kind is a family of entries, whose ids are numbered apart.
type Kind string

// The kinds.
const (
	KindRPC       Kind = "rpc"
	KindTyped     Kind = "typed"
	KindMod       Kind = "mod"
	KindPacket    Kind = "packet"
	KindTransport Kind = "transport"
	KindQuery     Kind = "query"
	KindDamaged   Kind = "damaged"
)

// Entry is one line of the output. It is valid until the next.
type Entry struct {
	Packet  int
	Time    time.Time
	Elapsed time.Duration
	// Client and Server are invalid for a line of a recording that cannot be read.
	Client, Server netip.AddrPort
	ToServer       bool
	Player         string

	Kind     Kind
	ID       *uint8
	Name     string
	Delivery *Delivery
	// Fields are nil if the payload was not decoded.
	Fields  Fields
	Bits    int
	Payload []byte
	Error   string

	// Frame, Message and Layout are for a replay, and hide no password. Message is set for
	// a stock message, and is incomplete after an Error. Layout is set for a typed one.
	Frame   protocol.Frame   `json:"-"`
	Message protocol.Message `json:"-"`
	Layout  *schema.Message  `json:"-"`

	secret bool
}

// HasSecret reports whether the message may have a password, which Fields hides.
func (e *Entry) HasSecret() bool { return e.secret }

// Delivery is how a message travelled.
type Delivery struct {
	Number      uint16
	Reliability raknet.Reliability
	Channel     uint8
	Order       uint16
	Parts       uint32 // 0 unless it was split
}

func (e *Entry) between(d dump.Datagram, toServer bool) {
	e.ToServer, e.Client, e.Server = toServer, d.To, d.From
	if toServer {
		e.Client, e.Server = d.From, d.To
	}
}

// Field has a number, a bool, a string, bytes, a []any or Fields as its value.
type Field struct {
	Name  string
	Value any
}

// Fields are in the order of their declaration.
type Fields []Field

// Get returns nil for a field that is not there.
func (fields Fields) Get(name string) any {
	for _, f := range fields {
		if f.Name == name {
			return f.Value
		}
	}
	return nil
}

// EntryOf has only the name and the fields of a message of SA-MP, or of a mod's frame.
func EntryOf(message any) *Entry {
	if f, ok := message.(wire.Frame); ok {
		return &Entry{Name: wire.NameOf(f), Fields: fieldsOf(f)}
	}
	return &Entry{Name: message.(protocol.Message).Spec().Name, Fields: fieldsOf(message)}
}

// fieldsOf takes a pointer to a struct.
func fieldsOf(message any) Fields { return valueOf(reflect.ValueOf(message).Elem()).(Fields) }

func valueOf(v reflect.Value) any {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[protocol.Colour]():
		return fmt.Sprintf("#%08X", v.Uint())
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return v.Bytes()
	case kind == reflect.Slice || kind == reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = valueOf(v.Index(i))
		}
		return items
	case kind == reflect.Struct:
		declared := protocol.FieldsOf(v.Type())
		fields := make(Fields, len(declared))
		for i, f := range declared {
			fields[i] = Field{f.Name, valueOf(v.FieldByIndex(f.Index))}
		}
		return fields
	}
	return v.Interface()
}
