package api

import (
	"github.com/dop251/goja"

	"knight/internal/gamedata"
	"knight/internal/protocol"
	"knight/internal/world"
	"knight/internal/world/animation"
	"knight/internal/world/player"
	"knight/scripting/internal/vm"
)

// animationLibrary is one that every client has. Any other crashes it.
type animationLibrary string

//knight:arg text string
func argAnimationLibrary(a vm.Arg) animationLibrary {
	name := a.Text()
	if !gamedata.ValidAnimationLibrary(name) {
		a.Expect(`an animation library of the game, such as "PED" or "DANCING"`)
	}
	return animationLibrary(name)
}

// argReach reads a `SYNC_` constant. SA-MP had a boolean in its place.
//
//knight:arg ForceSync = number | boolean
func argReach(a vm.Arg) animation.Reach {
	if goja.IsNumber(a.Value) {
		return animation.Reach(a.Integer(SYNC_NONE, SYNC_OTHER))
	}
	if a.Bool() {
		return animation.All
	}
	return animation.Himself
}

// ApplyAnimation animates him. `delta` is how fast it blends in, usually 4.1.
// `lockX` and `lockY` leave him where it moved him, `freeze` holds the last
// frame, and a `time` over 0 ends it after so many milliseconds. Libraries need
// no preloading.
//
//knight:func animations
//knight:default forceSync=0
func ApplyAnimation(w *world.World, playerid *player.Player, animationLibrary animationLibrary, animationName string, delta float32, loop, lockX, lockY, freeze bool, time int32, forceSync animation.Reach) {
	w.Animations.Apply(playerid, protocol.Anim{
		Library: string(animationLibrary), Name: animationName, Delta: delta,
		Loop: loop, LockX: lockX, LockY: lockY, Freeze: freeze, TimeMs: uint32(time),
	}, forceSync)
}

// ClearAnimations stops whatever he is doing, and throws him out of a vehicle.
//
//knight:func animations
//knight:default forceSync=0
func ClearAnimations(w *world.World, playerid *player.Player, forceSync animation.Reach) {
	w.Animations.Clear(playerid, forceSync)
}

// GetPlayerAnimationIndex returns the animation that he plays on foot, for
// `GetAnimationName`, or 0.
//
//knight:func animations
func GetPlayerAnimationIndex(w *world.World, playerid *player.Player) int {
	return int(w.Avatars.Of(playerid).Gait.Animation)
}

// SetPlayerSpecialAction gives him a jetpack, a drink, a dance or the like. It
// returns `false` for what is no `SPECIAL_ACTION_` constant.
//
//knight:func animations
func SetPlayerSpecialAction(w *world.World, playerid *player.Player, actionid int) bool {
	if !gamedata.ValidSpecialAction(actionid) {
		return false
	}
	w.Animations.SetSpecialAction(playerid, uint8(actionid))
	return true
}

// GetPlayerSpecialAction returns the special action that his client last
// reported.
//
//knight:func animations
func GetPlayerSpecialAction(w *world.World, playerid *player.Player) uint8 {
	return w.Avatars.Of(playerid).Gait.SpecialAction
}
