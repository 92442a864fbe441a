package inspector

import (
	"reflect"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/samp/secret"
)

func (r *Record) hidePayload() { r.payload, r.event.Hidden = nil, true }

// typedText returns the text of a message in which players type passwords, or nil.
func typedText(m protocol.Message) *string {
	switch m := m.(type) {
	case *protocol.Command:
		return &m.Text
	case *protocol.RconCommand:
		return &m.Text
	case *protocol.DialogResponse:
		return &m.Text
	}
	return nil
}

// hidePasswords takes the passwords out of a message, and reports whether there was any.
// That includes those which the log hides, since a gamemode may repeat one to its player.
func (in *Inspector) hidePasswords(m protocol.Message, dialogs *secret.Dialogs) (found bool) {
	if text := typedText(m); text != nil && *text != "" {
		typed := *text
		if answer, ok := m.(*protocol.DialogResponse); !ok {
			*text = secret.HideArguments(typed)
		} else if dialogs.MayHoldPassword(answer.Dialog) {
			*text = secret.Hidden
		}
		found = *text != typed
	}
	for _, f := range m.Spec().Fields() {
		if f.Type.Kind() == reflect.String {
			text := fields.Of(m).FieldByIndex(f.Index)
			safe := in.world.Secrets.Hide(text.String())
			found = found || safe != text.String()
			text.SetString(safe)
		}
	}
	return found
}
