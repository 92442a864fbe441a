package analyser

import (
	"slices"

	"knight/internal/modchan/schema"
	"knight/internal/samp/secret"
)

// IsSecret reports whether a field of a typed message is a password.
func IsSecret(f schema.Field) bool {
	return secret.Named(f.Name) && (f.Type.Kind == schema.Text || f.Type.Kind == schema.Bytes)
}

func holdsSecret(t *schema.Type) bool {
	if t.Kind == schema.Array {
		return holdsSecret(t.Item)
	}
	return slices.ContainsFunc(t.Fields, func(f schema.Field) bool {
		return IsSecret(f) || holdsSecret(f.Type)
	})
}

// hideSecrets also marks the entry, so that its payload does not give them away.
func (a *analyser) hideSecrets(e *Entry, c *connection) {
	if a.Passwords {
		return
	}
	if e.Kind == KindTyped {
		hideNamed(e.Fields)
		return
	}
	switch e.Name {
	case "ConnectionRequest", "QueryRcon":
		e.secret = true
		hideNamed(e.Fields)
		e.changeText(secret.HideArguments)
	case "Command", "RconCommand", "RconReply":
		e.changeText(secret.HideArguments)
	case "ModCall":
		if name, _ := e.Fields.Get("name").(string); secret.Named(name) {
			e.secret, e.Fields[len(e.Fields)-1].Value = true, secret.Hidden
		}
	case "DialogResponse":
		if dialog, ok := e.Fields.Get("dialog").(int64); !ok || c.dialogs.MayHoldPassword(int16(dialog)) {
			e.changeText(func(string) string { return secret.Hidden })
		}
	}
}

func (e *Entry) changeText(change func(string) string) {
	e.secret = e.secret || e.Fields == nil
	for i, f := range e.Fields {
		if text, _ := f.Value.(string); f.Name == "text" && text != "" && change(text) != text {
			e.Fields[i].Value, e.secret = change(text), true
		}
	}
}

func hideNamed(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			hideNamed(item)
		}
	case Fields:
		for i, f := range value {
			text, _ := f.Value.(string)
			if data, _ := f.Value.([]byte); secret.Named(f.Name) && len(text)+len(data) > 0 {
				value[i].Value = secret.Hidden
			}
			hideNamed(f.Value)
		}
	}
}
