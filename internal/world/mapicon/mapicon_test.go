package mapicon_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/mapicon"
)

func TestTypesThatCrashTheMapAreInvalid(t *testing.T) {
	var invalid []int
	for picture := -1; picture <= 64; picture++ {
		if !mapicon.ValidType(picture) {
			invalid = append(invalid, picture)
		}
	}
	wt.Equal(t, invalid, []int{-1, 1, 2, 4, 56, 64})
}

func TestAStreamedIconGivesWayToTheScripts(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	streamed := g.MapIcons.Show(ann.Player, mapicon.Look{Type: 5})
	g.MapIcons.Set(ann.Player, 99, mapicon.Look{Type: 6})
	g.MapIcons.Remove(ann.Player, 98)
	wt.Equal(t, wt.Take[protocol.SetMapIcon](ann), []protocol.SetMapIcon{{Icon: 99, Type: 5}, {Icon: 99, Type: 6}, {Icon: 98, Type: 5}})
	ann.ExpectRPCs("")
	for slot := range 99 {
		wt.Equal(t, streamed.Shown(), true)
		g.MapIcons.Set(ann.Player, slot, mapicon.Look{})
	}
	wt.Equal(t, streamed.Shown(), false)
	wt.Equal(t, g.MapIcons.Show(ann.Player, mapicon.Look{}), nil)
}
