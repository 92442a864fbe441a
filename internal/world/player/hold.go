package player

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/protocol"
	"knight/internal/samp/safetext"
)

// Refusal is why a held join failed.
type Refusal struct {
	// Shown is for the player, and Cause for the log.
	Shown, Cause string
}

// Undecided refuses a join that could not be judged. The player learns nothing of the cause.
func Undecided(cause string) *Refusal {
	return &Refusal{"The server could not let you in just now. Please try again.", cause}
}

// Judge is asked about a newcomer, who has no id yet. It answers at any later
// time, with nil to let him pass.
type Judge = func(p *Player, answer func(*Refusal))

// Hold is a join that waits for the judges. It keeps his name and a slot for
// him, so there are never more holds than slots. No subject of the world knows him.
type Hold struct {
	player *Player
	limit  time.Duration
	done   func(*Refusal)
	// turn outdates the answer that is awaited.
	turn           int
	next, deadline *timer.Timer
}

// Judging reports whether a newcomer has to be held.
func (r *Roster) Judging() bool {
	for range r.Joining.All() {
		return true
	}
	return false
}

// Hold asks the judges about p, one after another, and calls done with the
// outcome once the game is running. By then his name and slot are free for
// [Roster.Add], and he has been sent the reason of a refusal.
func (r *Roster) Hold(p *Player, limit time.Duration, done func(*Refusal)) *Hold {
	p.roster = r
	h := &Hold{player: p, limit: limit, done: done}
	r.holds = append(r.holds, h)
	h.begin()
	return h
}

// AskAgain starts every hold over, for a gamemode that is about to load.
func (r *Roster) AskAgain() {
	for _, h := range r.holds {
		h.begin()
	}
}

// Held yields the newcomers who wait.
func (r *Roster) Held() iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, h := range r.holds {
			if !yield(h.player) {
				return
			}
		}
	}
}

// Full reports whether every slot is taken or kept.
func (r *Roster) Full() bool { return r.Headcount()+len(r.holds) >= r.Capacity() }

// Bearer is [Roster.Named] with those who are held.
func (r *Roster) Bearer(name string) *Player {
	for p := range r.Held() {
		if strings.EqualFold(p.Name, name) {
			return p
		}
	}
	return r.Named(name)
}

// Forget ends the hold without an outcome.
func (h *Hold) Forget() {
	h.halt()
	r := h.player.roster
	r.holds = slices.DeleteFunc(r.holds, func(other *Hold) bool { return other == h })
}

func (h *Hold) halt() {
	h.turn++
	h.next.Stop()
	h.deadline.Stop()
}

func (h *Hold) begin() {
	h.halt()
	r := h.player.roster
	h.next = r.timers.After(0, func() {
		h.deadline = r.timers.Deadline(h.limit, func() {
			r.log.Warn("OnPlayerJoining did not answer in time (script.join_timeout)", "name", h.player.Name, "waited", h.limit)
			h.finish(Undecided(fmt.Sprint("the gamemode did not decide within ", h.limit)))
		})
		h.ask(slices.Collect(r.Joining.All()))
	})
}

func (h *Hold) ask(judges []Judge) {
	if len(judges) == 0 {
		h.finish(nil)
		return
	}
	turn := h.turn
	judges[0](h.player, func(refusal *Refusal) {
		if turn != h.turn {
			return
		}
		h.turn++
		// The judge is still running, and the game may be paused.
		h.next = h.player.roster.timers.After(0, func() {
			if refusal != nil {
				h.finish(refusal)
			} else {
				h.ask(judges[1:])
			}
		})
	})
}

// shownLines leaves room in the chat box for the client's own word of the end.
const shownLines = 8

func (h *Hold) finish(refusal *Refusal) {
	h.Forget()
	if p := h.player; refusal != nil {
		// The protocol's own refusal carries no text, but clients take chat lines before the game starts.
		lines := safetext.Lines(refusal.Shown, p.Dialect.Page)
		for _, line := range lines[:min(len(lines), shownLines)] {
			p.Send(&protocol.ClientMessage{Colour: 0xFFFFFFFF, Text: line})
		}
	}
	h.done(refusal)
}
