package schema

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"knight/internal/text/hextext"
	"knight/internal/text/suggest"
)

// ParseJSON reads fields for [Compile], with the members of objects in order.
func ParseJSON(text string) (any, error) {
	// This finds every fault of syntax, and bounds the depth.
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("bad JSON: %w", err)
	}
	tokens := json.NewDecoder(strings.NewReader(text))
	tokens.UseNumber()
	return nextJSON(tokens), nil
}

func nextJSON(tokens *json.Decoder) any {
	token, _ := tokens.Token()
	switch token {
	case json.Delim('['):
		items := []any{}
		for tokens.More() {
			items = append(items, nextJSON(tokens))
		}
		_, _ = tokens.Token()
		return items
	case json.Delim('{'):
		members := Object{}
		for tokens.More() {
			members = append(members, Member{nextJSON(tokens).(string), nextJSON(tokens)})
		}
		_, _ = tokens.Token()
		return members
	}
	number, ok := token.(json.Number)
	if !ok {
		return token
	}
	n, _ := number.Float64() // an infinity is refused later, by name
	if exact, ok := new(big.Int).SetString(number.String(), 10); ok && math.Abs(n) > maxExact {
		return exact
	}
	return n
}

// EncodeJSON is Encode for JSON, in which bytes are a string of hex. A member that
// is no field, or is there twice, is an error.
func (m *Message) EncodeJSON(text string) ([]byte, error) {
	tree, err := ParseJSON(text)
	if err != nil {
		return nil, err
	}
	if err := m.Body.checkMembers(m.Name, tree); err != nil {
		return nil, err
	}
	return m.Encode(m.Body.fromJSON(tree))
}

func (t *Type) checkMembers(path string, tree any) error {
	if items, ok := tree.([]any); ok && t.Kind == Array {
		for i, item := range items {
			if err := t.Item.checkMembers(fmt.Sprintf("%s[%d]", path, i), item); err != nil {
				return err
			}
		}
	}
	members, ok := tree.(Object)
	if !ok || t.Kind != Record {
		return nil
	}
	names, seen := make([]string, len(t.Fields)), make([]bool, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.Name
	}
	for _, m := range members {
		i := slices.Index(names, m.Name)
		if i < 0 {
			return fmt.Errorf("%s has no field %.40q%s", path, m.Name, suggest.Hint(m.Name, names))
		}
		if seen[i] {
			return fmt.Errorf("%s.%s is given twice", path, m.Name)
		}
		seen[i] = true
		if err := t.Fields[i].Type.checkMembers(path+"."+m.Name, m.Value); err != nil {
			return err
		}
	}
	return nil
}

func (t *Type) fromJSON(tree any) any {
	switch tree := tree.(type) {
	case *big.Int:
		if n, _ := tree.Float64(); t.Kind == Float {
			return n
		}
	case string:
		if data, err := hextext.Parse(tree); err == nil && t.Kind == Bytes {
			return data
		}
	case []any:
		if t.Kind != Array {
			return Foreign("an array")
		}
		for i, item := range tree {
			tree[i] = t.Item.fromJSON(item)
		}
	case Object:
		if t.Kind != Record {
			return Foreign("an object")
		}
		values := make(Values, len(t.Fields))
		for i, f := range t.Fields {
			if at := slices.IndexFunc(tree, func(m Member) bool { return m.Name == f.Name }); at >= 0 {
				values[i] = f.Type.fromJSON(tree[at].Value)
			}
		}
		return values
	}
	return tree
}

// DecodeJSON undoes EncodeJSON.
func (m *Message) DecodeJSON(payload []byte) (string, error) {
	values, ok := m.Decode(payload)
	if !ok {
		return "", errors.New("it is no valid " + m.Name)
	}
	return m.Body.toJSON(values), nil
}

func (t *Type) toJSON(value any) string {
	var parts []string
	switch value := value.(type) {
	case []byte:
		return `"` + hex.EncodeToString(value) + `"`
	case []any:
		for _, item := range value {
			parts = append(parts, t.Item.toJSON(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case Values:
		for i, f := range t.Fields {
			if value[i] != nil {
				parts = append(parts, `"`+f.Name+`":`+f.Type.toJSON(value[i]))
			}
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	text, _ := json.Marshal(value) // a decoded number is finite
	return string(text)
}
