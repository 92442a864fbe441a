package analyser

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"strconv"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"knight/internal/samp/dump"
	"knight/internal/samp/raknet"
	"knight/internal/world/player"
)

var reliabilities = [...]string{
	raknet.Unreliable: "unreliable", raknet.UnreliableSequenced: "unreliable_sequenced",
	raknet.Reliable: "reliable", raknet.ReliableOrdered: "reliable_ordered", raknet.ReliableSequenced: "reliable_sequenced",
}

// AppendText appends the entry as a line for people.
func (e *Entry) AppendText(dst []byte) []byte {
	who, direction, kind := "-", "-", string(e.Kind)
	if e.Client.IsValid() {
		who, direction = e.Client.String(), dump.Direction(e.ToServer)
	}
	if player.ValidName(e.Player) { // any other could pass for more columns
		who = e.Player
	}
	if e.ID != nil && e.Kind != KindTransport && e.Kind != KindQuery {
		kind += ":" + strconv.Itoa(int(*e.ID))
	}
	dst = fmt.Appendf(dst, "%5d %8.3f %-21s %-3s %-10s %s", e.Packet, e.Elapsed.Seconds(), who, direction, kind, e.Name)
	fields := e.Fields[:len(e.Fields):len(e.Fields)]
	if e.Fields == nil && e.ID != nil {
		fields = Fields{{"bits", e.Bits}}
	}
	for _, f := range append(fields, e.remarks()...) {
		dst = appendValue(append(append(append(dst, ' '), f.Name...), '='), f.Value, false)
	}
	return append(dst, '\n')
}

func (e *Entry) remarks() (fields Fields) {
	if len(e.Payload) > 0 {
		fields = append(fields, Field{"hex", e.Payload})
	}
	if e.Error != "" {
		fields = append(fields, Field{"error", e.Error})
	}
	return fields
}

// AppendJSON appends the entry as a line for programs.
func (e *Entry) AppendJSON(dst []byte) []byte {
	all := make(Fields, 0, 20)
	add := func(name string, value any) { all = append(all, Field{name, value}) }
	add("packet", e.Packet)
	add("t_ms", float64(e.Elapsed)/float64(time.Millisecond))
	if !e.Time.IsZero() {
		add("time", e.Time.UTC().Format(time.RFC3339Nano))
	}
	if e.Client.IsValid() {
		add("client", e.Client.String())
		add("server", e.Server.String())
		add("dir", dump.Direction(e.ToServer))
	}
	if e.Player != "" {
		add("player", e.Player)
	}
	add("kind", string(e.Kind))
	add("name", e.Name)
	if e.ID != nil {
		add("id", *e.ID)
		add("bits", e.Bits)
	}
	if d := e.Delivery; d != nil {
		add("number", d.Number)
		add("reliability", reliabilities[d.Reliability])
		if d.Reliability != raknet.Unreliable && d.Reliability != raknet.Reliable {
			add("channel", d.Channel)
			add("order", d.Order)
		}
		if d.Parts > 0 {
			add("parts", d.Parts)
		}
	}
	if e.Fields != nil {
		add("fields", e.Fields)
	}
	return append(appendValue(dst, append(all, e.remarks()...), true), '\n')
}

// AppendJSON appends the fields as an object.
func (fields Fields) AppendJSON(dst []byte) []byte { return appendValue(dst, fields, true) }

func appendValue(dst []byte, value any, json bool) []byte {
	separate := func(i int) {
		if i > 0 && json {
			dst = append(dst, ',')
		} else if i > 0 {
			dst = append(dst, ' ')
		}
	}
	switch value := value.(type) {
	case string:
		return appendQuoted(dst, value)
	case []byte:
		if json || len(value) == 0 {
			return append(hex.AppendEncode(append(dst, '"'), value), '"')
		}
		return hex.AppendEncode(dst, value)
	case *big.Int:
		if json { // most readers would round it
			return appendQuoted(dst, value.String())
		}
	case uint64:
		if json && value >= 1<<53 {
			return appendQuoted(dst, strconv.FormatUint(value, 10))
		}
		return strconv.AppendUint(dst, value, 10)
	case float32:
		return appendFloat(dst, float64(value), 32)
	case float64:
		return appendFloat(dst, value, 64)
	case []any:
		dst = append(dst, '[')
		for i, item := range value {
			separate(i)
			dst = appendValue(dst, item, json)
		}
		return append(dst, ']')
	case Fields:
		dst = append(dst, '{')
		for i, f := range value {
			separate(i)
			if json {
				dst = append(appendQuoted(dst, f.Name), ':')
			} else {
				dst = append(append(dst, f.Name...), '=')
			}
			dst = appendValue(dst, f.Value, json)
		}
		return append(dst, '}')
	}
	return fmt.Append(dst, value)
}

func appendFloat(dst []byte, n float64, bits int) []byte {
	switch size := max(n, -n); {
	case n-n != 0:
		return append(dst, "null"...)
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(dst, n, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, n, 'f', -1, bits)
}

// appendQuoted writes a JSON string. Unlike encoding/json, it spells out all
// that a terminal would interpret: DEL, the C1 controls and changes of direction.
func appendQuoted(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case r == '\t':
			dst = append(dst, `\t`...)
		case unicode.IsGraphic(r):
			dst = utf8.AppendRune(dst, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				dst = fmt.Appendf(dst, `\u%04x`, unit)
			}
		}
	}
	return append(dst, '"')
}
