package admin

import (
	"fmt"
	"net/http"
	"time"
	"unicode/utf8"

	"knight/internal/operator/console"
	"knight/internal/parts"
	"knight/internal/world/player"
)

const (
	maxReason     = 256 // characters
	maxBanSeconds = 100 * 365 * 24 * 60 * 60
)

// removal is what the kick and ban buttons ask for. It never becomes a console
// line, so neither a name nor a reason can be read as anything else.
type removal struct {
	// Session identifies the player who was shown, since a later player may get the same id.
	Session uint64
	Reason  string
	// Seconds is how long a ban lasts, and 0 is for ever.
	Seconds int64
}

// removeBy returns the handler that applies kick or ban to a request's player.
func (s *Server) removeBy(act func(parts.Parts, console.Caller, *player.Player, removal) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request removal
		switch {
		case !readJSON(w, r, &request):
		case utf8.RuneCountInString(request.Reason) > maxReason:
			http.Error(w, fmt.Sprintf("a reason has at most %d characters", maxReason), http.StatusBadRequest)
		case request.Seconds < 0 || request.Seconds > maxBanSeconds:
			http.Error(w, "a ban lasts up to 100 years, or with 0 seconds for ever", http.StatusBadRequest)
		default:
			s.perform(w, r, func(caller console.Caller) bool {
				for _, p := range s.world.Players.Everyone() {
					if p.Session != request.Session {
						continue
					}
					err := act(s.parts, caller, p, request)
					if err != nil {
						caller.Print(err.Error())
					}
					return err == nil
				}
				caller.Print("That player has left, so nothing was done. The console's banip bans an address.")
				return false
			})
		}
	}
}

func kick(all parts.Parts, caller console.Caller, p *player.Player, r removal) error {
	all.World.Log.Info("kick by hand", "by", caller.Name, "player", p.ID, "name", p.Name, "reason", r.Reason)
	caller.Printf("Kicked %s (%d).", p.Name, p.ID)
	p.Kick("kicked by " + caller.Name)
	return nil
}

// ban answers when the list has been saved, as the console does.
func ban(all parts.Parts, caller console.Caller, p *player.Player, r removal) error {
	var expires time.Time
	term := "for ever"
	if r.Seconds > 0 {
		expires = all.Operator.Bans.Now().Add(time.Duration(r.Seconds) * time.Second)
		term = "until " + expires.UTC().Format("2006-01-02 15:04 UTC")
	}
	all.World.Log.Info("ban by hand", "by", caller.Name, "player", p.ID, "name", p.Name)
	if err := all.Operator.Bans.Ban(p, r.Reason, expires); err != nil {
		return err
	}
	caller.Printf("Banned %s (%d) at %s %s.", p.Name, p.ID, p.Addr().Addr(), term)
	finish := caller.Later()
	all.Operator.Bans.Save(func(err error) {
		if err != nil {
			caller.Printf("This holds, but could not be saved yet: %v", err)
		}
		finish(err == nil)
	})
	return nil
}
