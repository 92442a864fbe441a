package client

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/text/codepage"
)

// change is a checked copy of the fields that a caller gave for one kind of message.
type change struct {
	spec *protocol.Spec
	// values has the given fields, at paths.
	values protocol.Message
	paths  []fields.Path
}

// CheckStock returns the error that [Bot.SendStock] would give for a name and
// fields, on a bot with these options.
func (o Options) CheckStock(name string, values Fields) error {
	page, err := codepage.Lookup(cmp.Or(o.Codepage, defaultCodepage))
	if err != nil {
		return err
	}
	_, err = newChange(name, values, protocol.Dialect{DL: o.DL, Page: page})
	return err
}

func newChange(name string, values Fields, d protocol.Dialect) (*change, error) {
	spec, err := fields.FindAny(protocol.Client, name)
	if err != nil {
		return nil, err
	}
	c := &change{spec: spec, values: spec.New()}
	if err := fields.Set(c.values, values); err != nil {
		return nil, fmt.Errorf("%s: %w", spec.Name, err)
	}
	const rpcHeader = 8
	if size := len(encodeAlone(c.values, d).Payload); size > maxRaw-rpcHeader {
		return nil, fmt.Errorf("%s: the message has %d bytes, and the most is %d", spec.Name, size, maxRaw-rpcHeader)
	}
	for _, name := range leafNames(values, "") {
		path, err := fields.PathOf(spec.Type, name)
		if err != nil {
			return nil, err
		}
		if !c.fitsOnWire(path, d) {
			return nil, fmt.Errorf("%s: %s does not fit in the space that the message has for it", spec.Name, name)
		}
		c.paths = append(c.paths, path)
	}
	return c, nil
}

// leafNames returns the dotted names of the values, such as "pos.z".
func leafNames(values Fields, prefix string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if inner, ok := values[name].(Fields); ok {
			names = append(names, leafNames(inner, prefix+name+".")...)
		} else {
			names = append(names, prefix+name)
		}
	}
	return names
}

func (c *change) apply(m protocol.Message) {
	for _, path := range c.paths {
		fields.Copy(path.In(fields.Of(m)), path.In(fields.Of(c.values)))
	}
}

// fitsOnWire reports false for a text that encoding would cut, and for a number that
// shares its byte with another field and would lose bits.
func (c *change) fitsOnWire(path fields.Path, d protocol.Dialect) bool {
	m, wanted := c.spec.New(), path.In(fields.Of(c.values))
	empty := encodeAlone(m, d)
	fields.Copy(path.In(fields.Of(m)), wanted)
	frame := encodeAlone(m, d)
	switch wanted.Kind() {
	case reflect.String:
		return frame.Bits-empty.Bits >= 8*d.Page.Len(wanted.String())
	case reflect.Uint8:
		err := new(protocol.Codec).Decode(m, frame, d)
		return err != nil || path.In(fields.Of(m)).Equal(wanted)
	}
	return true
}

func encodeAlone(m protocol.Message, d protocol.Dialect) protocol.Frame {
	var codec protocol.Codec
	frame, _ := codec.Parse(codec.EncodeUncut(m, d)) // the codec can parse what it has encoded
	return frame
}
