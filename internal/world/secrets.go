package world

import (
	"slices"
	"strings"

	"knight/internal/logging"
	"knight/internal/world/player"
)

// secretSettings hold passwords. Those in URLs are known by their place.
var secretSettings = []string{"server.password", "rcon.password", "admin.token"}

// guardLog keeps the settings' passwords out of the log.
func (w *World) guardLog() {
	w.Secrets = logging.NewSecrets(w.Env.Now)
	for _, key := range secretSettings {
		value, _ := w.Config.Get(key)
		if secret, isText := value.(string); isText {
			w.Secrets.KeepAlways(secret)
		}
	}
	w.Log = w.Secrets.Guard(w.Log)
}

// noteTypedPasswords hears of what players type as a password before the
// gamemode does, which may log it.
func (w *World) noteTypedPasswords() {
	w.Dialogs.PasswordTyped.Listen(w.Secrets.KeepTyped)
	w.Rcon.Attempted.Listen(func(_, password string, _ int) { w.Secrets.KeepTyped(password) })
	w.Chat.Commanded.Listen(func(_ *player.Player, text string) bool {
		if name, rest, _ := strings.Cut(text, " "); takesPassword(name) {
			w.Secrets.KeepTyped(strings.TrimSpace(rest))
			for word := range strings.FieldsSeq(rest) {
				w.Secrets.KeepTyped(word)
			}
		}
		return false
	})
}

// takesPassword knows the usual names of such chat commands.
func takesPassword(command string) bool {
	name := strings.ToLower(strings.TrimPrefix(command, "/"))
	return slices.Contains([]string{"rcon", "reg"}, name) ||
		slices.ContainsFunc([]string{"login", "register", "pass", "passwd", "password", "pwd", "pw"}, func(end string) bool { return strings.HasSuffix(name, end) })
}
