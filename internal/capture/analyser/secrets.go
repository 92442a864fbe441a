package analyser

import (
	"slices"
	"strings"
	"unicode"

	"knight/internal/modchan/schema"
)

// Hidden stands for a password.
const Hidden = "(hidden)"

// namesSecret reports whether a command, a field or a prompt is about a password.
func namesSecret(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"pass", "pwd", "secret", "login", "register", "парол"}, func(word string) bool {
		return strings.Contains(text, word)
	})
}

// IsSecret reports whether a field of a typed message is a password.
func IsSecret(f schema.Field) bool {
	return namesSecret(f.Name) && (f.Type.Kind == schema.Text || f.Type.Kind == schema.Bytes)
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
		e.changeText(hideArguments)
	case "Command", "RconCommand", "RconReply":
		e.changeText(hideArguments)
	case "ModCall":
		if name, _ := e.Fields.Get("name").(string); namesSecret(name) {
			e.secret, e.Fields[len(e.Fields)-1].Value = true, Hidden
		}
	case "DialogResponse":
		if c.harmless == nil || e.Fields.Get("dialog") != int64(*c.harmless) {
			e.changeText(func(string) string { return Hidden })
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

// hideArguments hides what follows the first word that names a secret.
func hideArguments(line string) string {
	start := 0
	for end, r := range line {
		if unicode.IsSpace(r) || r == '=' || r == ':' {
			if namesSecret(line[start:end]) {
				return line[:end] + " " + Hidden
			}
			start = end
		}
	}
	return line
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
			if data, _ := f.Value.([]byte); namesSecret(f.Name) && len(text)+len(data) > 0 {
				value[i].Value = Hidden
			}
			hideNamed(f.Value)
		}
	}
}
