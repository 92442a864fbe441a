package api

import (
	"fmt"

	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world/player"
)

// fits returns an error for a text that would be cut, and so name something else.
func fits(p *player.Player, name, text string, limit int) error {
	if size := p.Dialect.Page.Len(text); size > limit {
		return fmt.Errorf("%s has %d bytes, and the most is %d", name, size, limit)
	}
	return nil
}

// PlayerPlaySound plays him one of the game's sounds, from a point if one is
// given.
//
//knight:func effects
//knight:default x=0 y=0 z=0
func PlayerPlaySound(playerid *player.Player, soundid int32, x, y, z float32) {
	playerid.Send(&protocol.PlaySound{Sound: uint32(soundid), Pos: geom.Vec3{X: x, Y: y, Z: z}})
}

// PlayAudioStreamForPlayer plays him MP3 or Ogg audio from a URL of up to 255
// bytes. With `usepos` it is heard only within `distance` of the point.
//
//knight:func effects
//knight:default posX=0 posY=0 posZ=0 distance=50 usepos=false
func PlayAudioStreamForPlayer(playerid *player.Player, url string, posX, posY, posZ, distance float32, usepos bool) error {
	err := fits(playerid, "url", url, protocol.MaxShortText)
	if err == nil {
		playerid.Send(&protocol.PlayAudioStream{URL: url, Pos: geom.Vec3{X: posX, Y: posY, Z: posZ}, Radius: distance, UsePos: usepos})
	}
	return err
}

// StopAudioStreamForPlayer ends his audio stream.
//
//knight:func effects
func StopAudioStreamForPlayer(playerid *player.Player) { playerid.Send(&protocol.StopAudioStream{}) }

// CreateExplosionForPlayer sets off an explosion that only he sees and feels.
//
//knight:func effects
func CreateExplosionForPlayer(playerid *player.Player, pos geom.Vec3, type_ count, radius float32) {
	playerid.Send(&protocol.CreateExplosion{Pos: pos, Type: uint32(type_), Radius: radius})
}

// TogglePlayerClock shows him the clock, which then runs at a minute a second,
// or hides and stops it.
//
//knight:func effects
func TogglePlayerClock(playerid *player.Player, toggle bool) {
	playerid.Send(&protocol.ToggleClock{On: toggle})
}

// SetPlayerShopName loads one of the game's shop scripts for him, such as
// `"FDPIZA"`. `""` unloads it.
//
//knight:func effects
func SetPlayerShopName(playerid *player.Player, shopName string) error {
	err := fits(playerid, "shopName", shopName, protocol.MaxMenuText)
	if err == nil {
		playerid.Send(&protocol.SetShopName{Name: shopName})
	}
	return err
}
