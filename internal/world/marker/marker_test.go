package marker_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

func TestWhoShowsOnTheRadar(t *testing.T) {
	for name, c := range map[string]struct {
		change  func(g *wt.Game, viewer, other *player.Player)
		visible bool
	}{
		"far away":                   {func(*wt.Game, *player.Player, *player.Player) {}, true},
		"in another world":           {func(g *wt.Game, _, p *player.Player) { g.Avatars.SetWorld(p, 1) }, false},
		"spectating":                 {func(g *wt.Game, _, p *player.Player) { g.Avatars.SetState(p, avatar.Spectating) }, false},
		"transparent":                {func(g *wt.Game, _, p *player.Player) { g.Scoreboard.SetColour(p, 0xFF000000) }, false},
		"transparent for the viewer": {func(g *wt.Game, v, p *player.Player) { g.Scoreboard.SetColourFor(v, p, 0xFF000000) }, false},
		"beyond the limit": {func(g *wt.Game, _, _ *player.Player) {
			g.ServerVars.LimitMarkers, g.ServerVars.MarkerRadius = true, 899
		}, false},
	} {
		t.Run(name, func(t *testing.T) {
			g := wt.New(t)
			ann, bob := g.Spawn(0), g.Spawn(900)
			c.change(g, ann.Player, bob.Player)
			g.Wait(3 * time.Second)
			ann.StandAt(0)
			markers := wt.Last[protocol.MarkersSync](ann).Markers
			wt.Equal(t, len(markers), 1)
			wt.Equal(t, markers[0].Visible, c.visible)
		})
	}
}

func TestMarkersAreSentEveryTwoAndAHalfSeconds(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for range 20 {
		g.Wait(500 * time.Millisecond)
		ann.StandAt(0)
	}
	wt.Equal(t, len(wt.Take[protocol.MarkersSync](ann)), 4)
}
