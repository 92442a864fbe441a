package schema

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"
)

var messageName = regexp.MustCompile(`^[A-Za-z]\w{0,63}$`)

// Message is one version of a typed message.
type Message struct {
	ID      uint8
	Name    string
	Version uint8
	// Digest is a hash of Body.
	Digest uint32
	Body   *Type
}

func newMessage(id uint8, name string, version uint8, body *Type) (*Message, error) {
	for i, f := range body.Fields {
		if err := f.Type.checkPosition(name+"."+f.Name, i == len(body.Fields)-1); err != nil {
			return nil, err
		}
	}
	return &Message{ID: id, Name: name, Version: version, Digest: crc32.ChecksumIEEE([]byte(body.String())), Body: body}, nil
}

// checkPosition refuses a type that could not be decoded at its position in the message.
func (t *Type) checkPosition(path string, last bool) error {
	switch {
	case t.Name == "bytes" && !last:
		return fmt.Errorf("%s: bytes takes the rest of the payload, so only the message's last field can have it; b8 and b16 go anywhere", path)
	case t.Kind == Array:
		return t.Item.checkPosition(path+"[]", false)
	case t.Kind == Record && len(t.Fields) == 0:
		return fmt.Errorf("%s: a nested record needs a field", path)
	}
	for _, f := range t.Fields {
		if err := f.Type.checkPosition(path+"."+f.Name, false); err != nil {
			return err
		}
	}
	return nil
}

// String is the canonical spelling, from which the digest is made.
func (t *Type) String() string {
	switch t.Kind {
	case Enum:
		return "<" + strings.Join(t.Choices, "|") + ">"
	case Array:
		return "[" + t.Item.String() + "," + t.Decimal(t.Low) + "," + t.Decimal(t.High) + "]"
	case Record:
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			if f.Optional {
				f.Name += "?"
			}
			fields[i] = f.Name + ":" + f.Type.String()
		}
		return "{" + strings.Join(fields, ",") + "}"
	}
	if low, high := t.Ends(); low+high != "" {
		return t.Name + "(" + low + ".." + high + ")"
	}
	return t.Name
}

// Ends returns the ends of the range as text. An end that is the type's own limit is empty.
func (t *Type) Ends() (low, high string) {
	full := scalars[t.Name]
	if t.Low != full.Low {
		low = t.Decimal(t.Low)
	}
	if t.High != full.High {
		high = t.Decimal(t.High)
	}
	return low, high
}

// Decimal writes n in the fewest digits that give the same value in this type.
func (t *Type) Decimal(n float64) string {
	if t.Kind == Float {
		return strconv.FormatFloat(n, 'f', -1, 8*t.Size)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
