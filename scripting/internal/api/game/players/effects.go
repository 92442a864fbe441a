package players

import (
	"fmt"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
)

// checkLength returns an error for a text that would be cut, and so name something else.
func checkLength(p *player.Player, name, text string, limit int) error {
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
func PlayAudioStreamForPlayer(playerid *player.Player, url string, posX, posY, posZ float32, distance bind.Unlimited, usepos bool) error {
	err := checkLength(playerid, "url", url, protocol.MaxShortText)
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
func CreateExplosionForPlayer(playerid *player.Player, pos geom.Vec3, type_ bind.Count, radius float32) {
	playerid.Send(&protocol.CreateExplosion{Pos: pos, Type: uint32(type_), Radius: radius})
}

// PlayCrimeReportForPlayer plays him the police radio's call about a suspect,
// and returns whether that one is spawned. The crimes are 3 to 22.
//
//knight:func effects
func PlayCrimeReportForPlayer(w *world.World, playerid *player.Player, suspectid *player.Player, crime bind.Count) bool {
	suspect := w.Avatars.Of(suspectid)
	if !suspect.State.Alive() {
		return false
	}
	m := protocol.PlayCrimeReport{Suspect: suspectid.Wire(), Crime: uint32(crime), Pos: suspect.Pos()}
	if v, _ := w.Vehicles.Of(suspectid); v != nil {
		m.InVehicle, m.Model, m.Colour, m.Pos = true, uint32(v.Spawn.Model), uint32(v.Spawn.Colours[0]), v.Pos()
		if colour := v.Properties().Respray[0]; colour >= 0 {
			m.Colour = uint32(colour)
		}
	}
	playerid.Send(&m)
	return true
}

// SetPlayerTime sets the time of day for him alone.
//
//knight:func effects
func SetPlayerTime(w *world.World, playerid *player.Player, hour, minute bind.LowByte) {
	w.Sky.SetTime(playerid, uint8(hour), uint8(minute))
}

// GetPlayerTime returns what `SetPlayerTime` or `SetWorldTime` last gave the player.
//
//knight:func effects
func GetPlayerTime(w *world.World, playerid *player.Player) (hour, minute uint8) {
	return w.Sky.Time(playerid)
}

// SetPlayerWeather sets the weather for him alone. The game's own are 0 to 20.
//
//knight:func effects
func SetPlayerWeather(w *world.World, playerid *player.Player, weather bind.LowByte) {
	w.Sky.SetWeather(playerid, uint8(weather))
}

// EnableStuntBonusForPlayer says whether his stunts in vehicles earn money.
//
//knight:func effects
func EnableStuntBonusForPlayer(w *world.World, playerid *player.Player, enable bool) {
	w.Sky.SetStuntBonus(playerid, enable)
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
	err := checkLength(playerid, "shopName", shopName, protocol.MaxMenuText)
	if err == nil {
		playerid.Send(&protocol.SetShopName{Name: shopName})
	}
	return err
}
