package schema

import (
	"bytes"
	"testing"
)

// FuzzJSON takes a definition and a value as the bot's flags and the admin page give them.
func FuzzJSON(f *testing.F) {
	for _, v := range pageVectors(f) {
		f.Add(definitions[v.Name], v.value, v.payload)
	}
	f.Fuzz(func(t *testing.T, fields, value string, payload []byte) {
		m, err := define("M", fields)
		if err != nil {
			return
		}
		if _, err := m.DecodeJSON(payload); (err == nil) != m.Valid(payload) {
			t.Errorf("Valid and DecodeJSON disagree: %v", err)
		}
		payload, err = m.EncodeJSON(value)
		if err != nil {
			return
		}
		text, err := m.DecodeJSON(payload)
		if err != nil {
			t.Fatalf("it is encoded as %x: %v", payload, err)
		}
		if again, err := m.EncodeJSON(text); err != nil || !bytes.Equal(again, payload) {
			t.Errorf("%x is read as %s, which is encoded as %x: %v", payload, text, again, err)
		}
	})
}
