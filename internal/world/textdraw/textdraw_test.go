package textdraw_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/internal/world/takeover"
	"knight/internal/world/textdraw"
)

func TestOnlyAChangeIsSent(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Pair()
	clock := wt.Must(g.TextDraws.Create(nil, geom.Vec2{}, "12:00"))
	for _, c := range []struct {
		call func()
		want string
	}{
		{func() { clock.Show(player.Only(ann.Player)) }, "ShowTextDraw"},
		{func() { clock.SetText(takeover.Scope{}, "12:01") }, "TextDrawSetString"},
		{func() { clock.Restyle(takeover.Scope{}, func(s *textdraw.Style) { s.Font = 2 }) }, ""},
		{func() { clock.Show(player.Only(ann.Player)) }, "ShowTextDraw"},
		{func() { clock.Hide(g.Players.All()) }, "HideTextDraw"},
	} {
		c.call()
		c.call()
		ann.ExpectRPCs(c.want)
	}
	bob.ExpectRPCs("")
}

func TestAClickNeedsATextdrawThatWasShownAsSelectable(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	g.TextDraws.ClickedOwn.Listen(func(_ *player.Player, id int) { g.Note(id) })
	button, click := wt.Must(g.TextDraws.Create(ann.Player, geom.Vec2{}, "Buy")), &protocol.ClickTextDraw{TextDraw: 2048}
	ann.Expect(click, player.NoSuchEntity)
	button.Show(player.Only(ann.Player))
	button.Restyle(takeover.Scope{}, func(s *textdraw.Style) { s.Selectable = true })
	ann.Expect(click, player.NotAllowed)
	button.Show(player.Only(ann.Player))
	ann.Do(click)
	g.ExpectEvents("0")
}

func TestTooManySpritesAreLoggedOnce(t *testing.T) {
	g := wt.New(t)
	g.Spawn(0)
	for n := 1; n <= 102; n++ {
		sprite := wt.Must(g.TextDraws.Create(nil, geom.Vec2{}, "LD_SPAC:white"))
		sprite.Restyle(takeover.Scope{}, func(s *textdraw.Style) { s.Font = 4 })
		sprite.Show(g.Players.All())
		wt.Equal(t, g.Logged("more sprites"), n/101)
	}
}
