package markers

import (
	"github.com/dop251/goja"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/gangzone"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// The id that means "no gang zone", and the maximum number of gang zones.
//
//knight:const gang_zones
const (
	INVALID_GANG_ZONE = -1
	MAX_GANG_ZONES    = 1024
)

// argGangZone reads the id of a gang zone, from 0 to 1023.
//
//knight:arg entity GangZoneId = number
func argGangZone(a vm.Arg) *gangzone.Zone { return a.Script.World.GangZones.Get(bind.ArgID(a)) }

//knight:value GangZoneId
func valueGangZone(s *vm.Script, z *gangzone.Zone) goja.Value { return bind.ValueInt(s, z.ID) }

// GangZoneCreate creates a rectangle for the radar and the map, in whole metres, and
// returns its id. Nobody sees it until it is shown.
//
//knight:func gang_zones
func GangZoneCreate(s *vm.Script, minX, minY, maxX, maxY float32) (*gangzone.Zone, error) {
	return bind.CreateEntity(s, nil, [...]float32{minX, minY, maxX, maxY}, func() (*gangzone.Zone, error) {
		return s.World.GangZones.Create(geom.Vec2{X: minX, Y: minY}, geom.Vec2{X: maxX, Y: maxY})
	})
}

// GangZoneDestroy removes the gang zone for everyone.
//
//knight:func gang_zones
func GangZoneDestroy(zoneid *gangzone.Zone) { zoneid.Destroy() }

// IsValidGangZone returns whether a gang zone has this id.
//
//knight:func gang_zones
func IsValidGangZone(zoneid *gangzone.Zone) bool { return zoneid != nil }

// GangZoneShowForPlayer shows the gang zone on the player's map, and stops it
// flashing. The colour's alpha sets how much it covers the map.
//
//knight:func gang_zones
func GangZoneShowForPlayer(playerid *player.Player, zoneid *gangzone.Zone, colour protocol.Colour) {
	zoneid.Show(playerid, colour)
}

// GangZoneShowForAll works like `GangZoneShowForPlayer`, for everyone who is connected now.
//
//knight:func gang_zones
func GangZoneShowForAll(w *world.World, zoneid *gangzone.Zone, colour protocol.Colour) {
	for p := range w.Players.All() {
		zoneid.Show(p, colour)
	}
}

// GangZoneHideForPlayer removes the gang zone from the player's map.
//
//knight:func gang_zones
func GangZoneHideForPlayer(playerid *player.Player, zoneid *gangzone.Zone) {
	zoneid.Hide(playerid)
}

// GangZoneHideForAll works like `GangZoneHideForPlayer`, for everyone who is connected now.
//
//knight:func gang_zones
func GangZoneHideForAll(w *world.World, zoneid *gangzone.Zone) {
	for p := range w.Players.All() {
		zoneid.Hide(p)
	}
}

// GangZoneFlashForPlayer makes the gang zone flash in a second colour, if it is shown
// to the player.
//
//knight:func gang_zones
func GangZoneFlashForPlayer(playerid *player.Player, zoneid *gangzone.Zone, flashColour protocol.Colour) {
	zoneid.Flash(playerid, flashColour)
}

// GangZoneFlashForAll works like `GangZoneFlashForPlayer`, for everyone who is connected now.
//
//knight:func gang_zones
func GangZoneFlashForAll(w *world.World, zoneid *gangzone.Zone, flashColour protocol.Colour) {
	for p := range w.Players.All() {
		zoneid.Flash(p, flashColour)
	}
}

// GangZoneStopFlashForPlayer stops the gang zone flashing on the player's map.
//
//knight:func gang_zones
func GangZoneStopFlashForPlayer(playerid *player.Player, zoneid *gangzone.Zone) {
	zoneid.StopFlash(playerid)
}

// GangZoneStopFlashForAll works like `GangZoneStopFlashForPlayer`, for everyone who is
// connected now.
//
//knight:func gang_zones
func GangZoneStopFlashForAll(w *world.World, zoneid *gangzone.Zone) {
	for p := range w.Players.All() {
		zoneid.StopFlash(p)
	}
}
