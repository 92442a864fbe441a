package players

import (
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

const menuScript = `const m = CreateMenu("Ca~fe", 2, 1, 2, 3, 4); AddMenuItem(m, 0, "Tea"); AddMenuItem(m, 0, "Cake");`

func TestMenuOnTheWire(t *testing.T) {
	h := harness.New(t, menuScript)
	ann := h.Join("Ann")
	ann.Forget()
	h.Expect(`[AddMenuItem(1, 1, "x".repeat(30) + "~r~"), SetMenuColumnHeader(1, 1, "Price"), DisableMenuRow(1, 1), DisableMenuRow(1, 12),
		GetPlayerMenu(0), ShowMenuForPlayer(1, 0), GetPlayerMenu(0), GetPlayerMenu(1), ShowMenuForPlayer(2, 0)]`, "[0,true,true,false,255,true,1,null,false]")
	want := protocol.InitMenu{
		Menu: 1, TwoColumns: true, Title: "Ca-fe", Pos: geom.Vec2{X: 1, Y: 2}, Width1: 3, Width2: 4, Enabled: true,
		Columns: [2]protocol.MenuColumn{{Items: []string{"Tea", "Cake"}}, {Header: "Price", Items: []string{strings.Repeat("x", 30)}}},
	}
	for row := range want.RowEnabled {
		want.RowEnabled[row] = row != 1
	}
	harness.Equal(t, harness.Received[protocol.InitMenu](ann), want)
	expectRPCs(t, ann, 76, 77)

	h.Eval(`HideMenuForPlayer(1, 0); HideMenuForPlayer(1, 0); ShowMenuForPlayer(1, 0); DisableMenu(1); ShowMenuForPlayer(1, 0)`)
	ann.Send(&protocol.MenuSelect{}) // which only leaves a disabled menu
	h.Expect(`ShowMenuForPlayer(1, 0)`, "true")
	h.Expect(`[IsValidMenu(1), DestroyMenu(1), IsValidMenu(1), GetPlayerMenu(0) === INVALID_MENU]`, "[true,true,false,true]")
	expectRPCs(t, ann, 78, 77, 76, 77, 78, 77, 78)
	h.Expect(`const m = CreateMenu("", 1, 0, 0, 0); Array.from({ length: 13 }, () => AddMenuItem(m, 0, "a")).slice(11)`, "[11,-1]")
	h.ExpectLogged(1, "AddMenuItem", "12 rows")
	h.Expect(`[AddMenuItem(1, 2, "a"), SetMenuColumnHeader(1, -1, "a")]`, "[-1,true]")
	h.ExpectLogged(2, "only the columns 0 and 1")
	h.ExpectThrow(`for (;;) CreateMenu("", 1, 0, 0, 0)`, "127 menus")
}

func TestMenuChoices(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerSelectedMenuRow", "OnPlayerExitedMenu")+menuScript+`
		DisableMenuRow(m, 0);
		OnPlayerSelectedMenuRow((id) => { events.push(GetPlayerMenu(id)); ShowMenuForPlayer(m, id); });
		OnPlayerExitedMenu((id) => { events.push(GetPlayerMenu(id)); });`)
	ann := h.Join("Ann")
	expectRejected(t, h, ann, &protocol.MenuSelect{Row: 1}, player.NotAllowed)
	for _, notOffered := range []uint8{0, 2} {
		h.Expect(`ShowMenuForPlayer(1, 0)`, "true")
		ann.Send(&protocol.MenuSelect{Row: notOffered})
		expectEvents(h, "OnPlayerExitedMenu 0", "1")
	}
	h.Eval(`ShowMenuForPlayer(1, 0)`)
	ann.Send(&protocol.MenuSelect{Row: 1})
	ann.Send(&protocol.MenuQuit{})
	expectRejected(t, h, ann, &protocol.MenuQuit{}, player.NotAllowed)
	expectEvents(h, "OnPlayerSelectedMenuRow 0,1", "1", "OnPlayerExitedMenu 0", "1")
	h.Expect(`GetPlayerMenu(0)`, "255")
}

func TestMenusAcrossReloads(t *testing.T) {
	const shows = `OnPlayerResume((id) => ShowMenuForPlayer(m, id));`
	h := harness.New(t, menuScript)
	ann := h.Join("Ann")
	ann.Forget()
	h.Save(menuScript + shows)
	expectRPCs(t, ann, 76, 77)
	h.Reload()
	expectRPCs(t, ann)
	h.Save(menuScript + `AddMenuItem(m, 0, "Pie");`)
	expectRPCs(t, ann, 76, 77)
	h.Save("")
	expectRPCs(t, ann, 78)
}
