package world

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/world/mapicon"
)

func TestMapIconsOfTheScriptPushOthersAside(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	guest := h.World.MapIcons.Show(h.World.Players.Get(0), mapicon.Look{Type: 5})
	h.Eval("RemovePlayerMapIcon(0, 99); SetPlayerMapIcon(0, 99, 1, 2, 3, 0, 77, MAPICON_GLOBAL); RemovePlayerMapIcon(0, 99)")
	expectTold(t, ann, "SetMapIcon{99 {0 0 0} 5 0 0}", "SetMapIcon{99 {1 2 3} 0 77 1}", "SetMapIcon{98 {0 0 0} 5 0 0}", "RemoveMapIcon{99}")

	h.Eval("for (let i = 0; i < 100; i++) SetPlayerMapIcon(0, i, 0, 0, 0, 52, 0)")
	ann.Forget()
	if guest.Shown() || h.World.MapIcons.Show(h.World.Players.Get(0), mapicon.Look{}) != nil {
		t.Error("an icon has a slot, though the script took all")
	}
	guest.Hide()
	h.Eval("RemovePlayerMapIcon(0, 4)")
	h.World.MapIcons.Show(h.World.Players.Get(0), mapicon.Look{Type: 6}).Hide()
	h.Eval("0")
	expectTold(t, ann, "RemoveMapIcon{4}", "SetMapIcon{4 {0 0 0} 6 0 0}", "RemoveMapIcon{4}")
}

func TestGangZonesAreShownPerPlayer(t *testing.T) {
	h := harness.New(t, "GangZoneCreate(0, 0, 1, 1); GangZoneCreate(-1.9, 2.5, 30.9, 40);")
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Eval(`GangZoneShowForPlayer(0, 0, 1); GangZoneShowForAll(1, 2); GangZoneFlashForAll(0, 3); GangZoneStopFlashForAll(0);
		GangZoneFlashForPlayer(1, 1, 4); GangZoneStopFlashForPlayer(1, 1); GangZoneHideForPlayer(1, 1); GangZoneHideForAll(0);`)
	expectTold(t, ann, "ShowGangZone{0 {0 0} {1 1} 1}", "ShowGangZone{1 {-1 2} {30 40} 2}", "GangZoneFlash{0 3}", "GangZoneStopFlash{0}", "HideGangZone{0}")
	expectTold(t, bob, "ShowGangZone{0 {-1 2} {30 40} 2}", "GangZoneFlash{0 4}", "GangZoneStopFlash{0}", "HideGangZone{0}")

	late := h.Join("Late")
	h.Expect("[GangZoneDestroy(1), IsValidGangZone(1), IsValidGangZone(0)]", "[true,false,true]")
	expectTold(t, ann, "HideGangZone{1}")
	expectTold(t, bob)
	expectTold(t, late)
}
