package replay

import (
	"bytes"
	"cmp"
	"strings"

	"knight/internal/capture/analyser"
	"knight/internal/modchan/schema"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/secret"
)

// hiddenText is a message without the text that knightd inspect hides.
type hiddenText struct {
	// prompt is an index into [Recording.Prompts].
	prompt int
	// fill returns the payload with a password in it.
	fill func(password string, d protocol.Dialect) ([]byte, error)
}

// textIn returns the field that has what a player typed, or nil.
func textIn(m protocol.Message) *string {
	switch m := m.(type) {
	case *protocol.Chat:
		return &m.Text
	case *protocol.Command:
		return &m.Text
	case *protocol.RconCommand:
		return &m.Text
	case *protocol.DialogResponse:
		return &m.Text
	}
	return nil
}

// hideSecret takes the password out of a message, and reports whether the rest can be replayed.
func (r *reader) hideSecret(m *message, e *analyser.Entry) bool {
	text := textIn(e.Message)
	if text != nil && e.Error != "" {
		// A malformed text keeps its length, which may be the exploit.
		const header = 5 // the length and a command's slash, or all before a dialog's length
		kept := min(len(m.Payload), header)
		if m.Kind == new(protocol.DialogResponse).Kind() {
			kept = min(len(m.Payload), header+1)
		}
		copy(m.Payload[kept:], bytes.Repeat([]byte("x"), len(m.Payload)))
		return true
	}
	s, prompt := &hiddenText{prompt: len(r.Prompts)}, e.Name
	switch {
	case e.Error != "":
		return false
	case text != nil:
		shown, _ := e.Fields.Get("text").(string)
		before, stock := strings.TrimSuffix(shown, secret.Hidden), e.Message
		*text, prompt = before, cmp.Or(strings.TrimSpace(before), r.dialog)
		s.fill = func(password string, d protocol.Dialect) ([]byte, error) {
			*text = before + password
			return encode(stock, d).Payload, nil
		}
	case e.Layout != nil:
		layout := e.Layout
		values, _ := layout.Decode(m.Payload) // the analyser could
		s.fill = func(password string, _ protocol.Dialect) ([]byte, error) {
			fillValues(layout.Body, values, password)
			return layout.Encode(values)
		}
	default:
		var call wire.Call
		if wire.Decode(m.Payload, &call) != nil {
			return false
		}
		slot := m.Payload[1]
		call.Payload, prompt = nil, call.Name
		s.fill = func(password string, _ protocol.Dialect) ([]byte, error) {
			call.Payload = []byte(password)
			return wire.Append(nil, slot, &call), nil
		}
	}
	m.Payload, m.Bits, m.secret = nil, 0, s
	if e.Elapsed >= r.options.From {
		r.Prompts = append(r.Prompts, prompt)
	}
	return true
}

// fillValues puts a password into each field of a typed message that has one.
func fillValues(t *schema.Type, value any, password string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			fillValues(t.Item, item, password)
		}
	case schema.Values:
		for i, f := range t.Fields {
			text, _ := value[i].(string)
			data, _ := value[i].([]byte)
			switch isSecret := analyser.IsSecret(f); {
			case isSecret && text != "":
				value[i] = password
			case isSecret && len(data) > 0:
				value[i] = []byte(password)
			default:
				fillValues(f.Type, value[i], password)
			}
		}
	}
}
