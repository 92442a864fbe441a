package textdraw

import (
	"slices"
	"unique"

	"knight/internal/world/player"
	"knight/internal/world/takeover"
)

// renewal is what a textdraw remembers from Renew to Settle.
type renewal struct {
	// declared is what the last version made of it, and before what it was when the load began.
	declared, before content
	textSet          bool
	// asked holds the showing and hiding of the new version. It is nil at other times.
	asked map[*player.Player]look
}

// declares reports whether the running code sets the textdraw up, as opposed to changing it during play.
func (t *TextDraw) declares(by takeover.Scope) bool {
	return by.Loading || (by.Greeting && t.owner != nil)
}

// Renew implements [takeover.Entity].
func (t *TextDraw) Renew() {
	t.renewal = renewal{declared: t.declared, before: t.content, asked: map[*player.Player]look{}}
	t.content, t.declared = t.fresh, t.fresh
}

// Revert implements [takeover.Reverter].
func (t *TextDraw) Revert() {
	t.content, t.declared, t.renewal = t.renewal.before, t.renewal.declared, renewal{}
}

// Settle implements [takeover.Entity]. Changes made during play, such as a
// score, are kept unless the new version declares something else.
func (t *TextDraw) Settle() {
	r := t.renewal
	t.renewal = renewal{}
	if !r.textSet && t.declared.text == r.declared.text {
		t.text = r.before.text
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
	if t.text != r.before.text {
		t.sendText(slices.Values(unchanged))
	}
}
