package analyser

import (
	"fmt"
	"slices"

	"knight/internal/modchan/schema"
	"knight/internal/samp/mod/wire"
)

func decodeMod(c *connection, e *Entry, payload []byte) error {
	e.Kind = KindMod
	f := wire.FrameFor(payload)
	if f == nil {
		return nil
	}
	if err := wire.Decode(payload, f); err != nil {
		return err
	}
	e.Fields = append(Fields{{"slot", payload[1]}}, fieldsOf(f)...)
	if hello, ok := f.(*wire.Hello); ok && e.ToServer {
		if c.claims == nil {
			c.claims = map[uint8]wire.Definition{}
		}
		for _, d := range hello.Definitions {
			d.Name = "" // the digest tells enough, in less memory
			c.claims[d.ID] = d
		}
	}
	return nil
}

func (a *analyser) currentLayout(id uint8) *schema.Message {
	if i := slices.IndexFunc(a.Layouts, func(m *schema.Message) bool { return m.ID == id }); i >= 0 {
		return a.Layouts[i]
	}
	return nil
}

// decodeTyped reads the version that the player's mod listed, or else the current one.
func (a *analyser) decodeTyped(c *connection, e *Entry, payload []byte) error {
	m := a.currentLayout(*e.ID)
	e.Kind, e.secret = KindTyped, holdsSecret(m.Body)
	if claim, listed := c.claims[m.ID]; listed {
		i := slices.IndexFunc(a.Layouts, func(m *schema.Message) bool {
			return m.ID == claim.ID && m.Version == claim.Version && m.Digest == claim.Digest
		})
		if i < 0 {
			return fmt.Errorf("the mod's version %d of it is not one of the gamemode's", claim.Version)
		}
		m = a.Layouts[i]
		e.secret = e.secret || holdsSecret(m.Body)
	}
	values, ok := m.Decode(payload)
	if !ok {
		return fmt.Errorf("the payload does not fit version %d, which is %s", m.Version, m.Body)
	}
	e.Layout, e.Fields = m, typedValue(m.Body, values).(Fields)
	return nil
}

func typedValue(t *schema.Type, value any) any {
	switch value := value.(type) {
	case float64:
		if t.Kind == schema.Float && t.Size == 4 {
			return float32(value)
		}
	case []any:
		for i, item := range value {
			value[i] = typedValue(t.Item, item)
		}
	case schema.Values:
		fields := Fields{}
		for i, f := range t.Fields {
			if value[i] != nil {
				fields = append(fields, Field{f.Name, typedValue(f.Type, value[i])})
			}
		}
		return fields
	}
	return value
}
