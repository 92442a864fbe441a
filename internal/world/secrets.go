package world

import (
	"strings"

	"knight/internal/logging"
	"knight/internal/samp/secret"
)

// guardLog keeps the settings' passwords out of the log.
func (w *World) guardLog() {
	w.Secrets = logging.NewSecrets(w.Env.Now)
	w.Secrets.KeepAlways(w.Config.Server.Password)
	w.Secrets.KeepAlways(w.Config.Rcon.Password)
	w.Secrets.KeepAlways(w.Config.Admin.Token)
	for _, text := range w.Config.GamemodeSecrets() {
		w.Secrets.KeepAlways(text)
	}
	w.Log = w.Secrets.Guard(w.Log)
}

// noteTypedPasswords tells Secrets what players type as a password. It listens before the
// gamemode does, which may log it.
func (w *World) noteTypedPasswords() {
	w.Dialogs.PasswordTyped.Listen(w.Secrets.KeepTyped)
	w.Chat.CommandTyped.Listen(func(text string) {
		if name, rest, _ := strings.Cut(text, " "); secret.IsPasswordCommand(name) {
			w.Secrets.KeepTyped(strings.TrimSpace(rest))
			for word := range strings.FieldsSeq(rest) {
				w.Secrets.KeepTyped(word)
			}
		}
	})
}
