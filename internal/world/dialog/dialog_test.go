package dialog_test

import (
	"strings"
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/dialog"
	"knight/internal/world/player"
)

func TestEveryAnswerEndsTheWait(t *testing.T) {
	g := wt.New(t)
	ann, long := g.Spawn(0), strings.Repeat("a", 200)
	for _, c := range []struct {
		style dialog.Style
		body  string
		item  int16
		text  string
		want  dialog.Answer
	}{
		{dialog.Message, "hi", 3, "forged", dialog.Answer{OK: true, Index: -1}},
		{dialog.Input, "name?", -1, long, dialog.Answer{OK: true, Index: -1, Text: long}},
		{dialog.List, "a\n{FF0000}b", 1, "forged", dialog.Answer{OK: true, Index: 1, Text: "b"}},
		{dialog.List, "a\nb\n", 2, "", dialog.Answer{Index: -1}},
		{dialog.TabListHeaders, "Item\tPrice\nhat\t5", 0, "", dialog.Answer{OK: true, Text: "hat"}},
		{dialog.TabListHeaders, "Item\tPrice", 4, "old row", dialog.Answer{OK: true, Index: -1}},
	} {
		var got *dialog.Answer
		g.Dialogs.Ask(ann.Player, dialog.Form{Style: c.style, Body: c.body}, func(a *dialog.Answer) { got = a })
		ann.Do(&protocol.DialogResponse{Dialog: wt.Last[protocol.ShowDialog](ann).Dialog, Button: 1, Item: c.item, Text: c.text})
		wt.Equal(t, got, &c.want)
	}
}

func TestALateAnswerDoesNotCountForTheNextDialog(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	g.Dialogs.Ask(ann.Player, dialog.Form{}, func(a *dialog.Answer) { g.Note("first", a == nil) })
	first := wt.Last[protocol.ShowDialog](ann).Dialog
	g.Dialogs.Ask(ann.Player, dialog.Form{}, func(a *dialog.Answer) { g.Note("second", a == nil) })
	ann.Expect(&protocol.DialogResponse{Dialog: first}, player.NoSuchEntity)
	ann.Quit()
	g.ExpectEvents("first true", "second true")
}

func TestACellCannotStartAnotherRowOrCell(t *testing.T) {
	wt.Equal(t, dialog.Table([][]string{{"a\nb", "c\td"}, {}, {"", "e"}}), "a b\tc d\n \n \te")
}
