package menu_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/menu"
	"knight/internal/world/player"
)

func newMenu(g *wt.Game, rows int) *menu.Menu {
	m := wt.Must(g.Menus.Create("Shop", false, geom.Vec2{}, 1, 1))
	for range rows {
		wt.Must(m.AddItem(0, "hat"))
	}
	return m
}

func TestARowThatWasNotOfferedCountsAsLeaving(t *testing.T) {
	g := wt.New(t)
	ann, m := g.Spawn(0), newMenu(g, 2)
	m.DisableRow(1)
	g.Menus.Selected.Listen(func(p *player.Player, row int) { g.Note("row", row, "of", g.Menus.Current(p)) })
	g.Menus.Exited.Listen(func(*player.Player) { g.Note("left") })
	for row, want := range map[uint8]string{0: "row 0 of 1", 1: "left", 2: "left", 255: "left"} {
		m.Show(ann.Player)
		ann.Do(&protocol.MenuSelect{Row: row})
		ann.Expect(&protocol.MenuSelect{}, player.NotAllowed)
		g.ExpectEvents(want)
	}
}

func TestALayoutIsSentOnlyWhenItIsNew(t *testing.T) {
	g := wt.New(t)
	ann, m := g.Spawn(0), newMenu(g, 1)
	m.Show(ann.Player)
	m.Show(ann.Player)
	m.Disable()
	m.Show(ann.Player)
	m.Destroy()
	ann.ExpectRPCs("InitMenu ShowMenu ShowMenu InitMenu ShowMenu HideMenu")
}

func TestAMenuHasTwelveRowsAndTwoColumns(t *testing.T) {
	m := newMenu(wt.New(t), 12)
	for column, fits := range map[int]bool{-1: false, 0: false, 1: true, 2: false} {
		if _, err := m.AddItem(column, "hat"); (err == nil) != fits {
			t.Errorf("column %d: %v", column, err)
		}
	}
}
