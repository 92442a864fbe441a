package textdraw

import (
	"slices"
	"unique"

	"knight/internal/samp/safetext"
	"knight/internal/world/player"
	"knight/internal/world/takeover"
)

// renewal is what a textdraw remembers from Renew to Settle.
type renewal struct {
	// declared is what the last version made of it, and shown the text that its viewers have.
	declared content
	shown    safetext.Game
	textSet  bool
	// asked holds the showing and hiding of the new version. It is nil at other times.
	asked map[*player.Player]look
}

// declares reports whether the running code sets the textdraw up, as opposed to changing it during play.
func (t *TextDraw) declares(by takeover.Scope) bool {
	return by.Loading || (by.Greeting && t.owner != nil)
}

// Renew implements [takeover.Entity].
func (t *TextDraw) Renew() {
	if t.renewal.asked == nil {
		t.renewal.declared, t.renewal.shown = t.declared, t.text
	}
	t.renewal.asked, t.renewal.textSet = map[*player.Player]look{}, false
	t.content, t.declared = t.fresh, t.fresh
}

// Settle implements [takeover.Entity]. Changes made during play, such as a
// score, are kept unless the new version declares something else.
func (t *TextDraw) Settle() {
	r := t.renewal
	t.renewal = renewal{}
	if !r.textSet && t.declared.text == r.declared.text {
		t.text = r.shown
	}
	var unchanged []*player.Player
	for p := range t.candidates() {
		has := t.viewers[p]
		wanted, asked := r.asked[p]
		if !asked {
			wanted = has
			if has != hidden && t.declared.style != r.declared.style {
				wanted = unique.Make(t.style)
			}
		}
		if wanted != has {
			t.send(player.Only(p), wanted)
		} else if has != hidden {
			unchanged = append(unchanged, p)
		}
	}
	if t.text != r.shown {
		t.sendText(slices.Values(unchanged))
	}
}
