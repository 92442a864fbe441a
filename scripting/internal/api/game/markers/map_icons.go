package markers

import (
	"fmt"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/mapicon"
	"knight/internal/world/player"
	"knight/scripting/internal/effect"
	"knight/scripting/internal/vm"
)

// The styles of map icon. A local icon shows on the radar only from nearby, and a
// global one always. The `_CHECKPOINT` styles add a checkpoint's column.
//
//knight:const map_icons
const (
	MAPICON_LOCAL             = 0
	MAPICON_GLOBAL            = 1
	MAPICON_LOCAL_CHECKPOINT  = 2
	MAPICON_GLOBAL_CHECKPOINT = 3
)

// MapIconType is a picture that is safe to show on the map.
type MapIconType uint8

// ArgMapIconType reads the picture of a map icon, from 0 to 63. 0 is a plain square.
// 1, 2, 4 and 56 crash the game's map, so they also show a plain square, with a
// warning.
//
//knight:arg MapIconType = number
func ArgMapIconType(a vm.Arg) MapIconType {
	t := int(a.Integer(0, mapicon.LastType))
	if !mapicon.ValidType(t) {
		a.Script.Warn(fmt.Sprintf("%s: icon %d crashes the game's map, so a plain square is shown", a.Func, t))
		return 0
	}
	return MapIconType(t)
}

// SetPlayerMapIcon puts an icon on the player's radar and map. It replaces their icon
// with the same `iconid`, which is from 0 to 99. Only `markerType` 0 uses the colour.
// `style` is one of `MAPICON_*`.
//
//knight:func map_icons
//knight:default style=0
//knight:range style=0..3
func SetPlayerMapIcon(s *vm.Script, w *world.World, playerid *player.Player, iconid int, pos geom.Vec3, markerType MapIconType, colour protocol.Colour, style uint8) bool {
	if !mapicon.ValidSlot(iconid) {
		return false
	}
	s.Affect(playerid, effect.MapIcon, iconid, true)
	look := mapicon.Look{Pos: pos, Type: uint8(markerType), Colour: colour, Style: style}
	// If a reload sets the same icon again, nothing needs to be sent.
	if !w.Paused() || !w.MapIcons.Has(playerid, iconid, look) {
		w.MapIcons.Set(playerid, iconid, look)
	}
	return true
}

// RemovePlayerMapIcon removes an icon from the player's radar and map. It returns
// `false` for an `iconid` that is not from 0 to 99.
//
//knight:func map_icons
func RemovePlayerMapIcon(s *vm.Script, w *world.World, playerid *player.Player, iconid int) bool {
	s.Affect(playerid, effect.MapIcon, iconid, false)
	exists := mapicon.ValidSlot(iconid)
	if exists {
		w.MapIcons.Remove(playerid, iconid)
	}
	return exists
}
