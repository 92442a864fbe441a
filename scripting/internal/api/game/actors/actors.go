package actors

import (
	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/actor"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/api/game/players"
	"knight/scripting/internal/vm"
)

// The id of no actor, and how many there can be.
//
//knight:const actors
const (
	INVALID_ACTOR_ID = 0xFFFF
	MAX_ACTORS       = 1000
)

// CreateActor places a character that is no player, and returns its id. It
// starts invulnerable, in virtual world 0. A player sees the nearest 50.
//
//knight:func actors
func CreateActor(s *vm.Script, skin players.SkinID, pos geom.Vec3, angle float32) (*actor.Actor, error) {
	return bind.CreateEntity(s, nil, [...]any{skin, pos, angle}, func() (*actor.Actor, error) {
		return s.World.Actors.Create(int32(skin), pos, geom.WrapDegrees(angle))
	})
}

// DestroyActor removes it for everyone.
//
//knight:func actors
func DestroyActor(actorid *actor.Actor) { actorid.Destroy() }

// IsValidActor returns whether an actor has this id.
//
//knight:func actors
func IsValidActor(actorid *actor.Actor) bool { return actorid != nil }

// GetActorPoolSize returns the highest id of an actor, or -1 if there is none.
//
//knight:func actors
func GetActorPoolSize(w *world.World) int { return w.Actors.Highest() }

// IsActorStreamedIn returns whether the player's client has the actor.
//
//knight:func actors
func IsActorStreamedIn(actorid *actor.Actor, playerid *player.Player) bool {
	return actorid.SeenBy(playerid)
}

// SetActorPos moves it at once.
//
//knight:func actors
func SetActorPos(actorid *actor.Actor, pos geom.Vec3) { actorid.SetPos(pos) }

// GetActorPos returns where it was put.
//
//knight:func actors
func GetActorPos(actorid *actor.Actor) geom.Vec3 { return actorid.Pos() }

// SetActorFacingAngle turns it: 0 is north and 90 is west.
//
//knight:func actors
func SetActorFacingAngle(actorid *actor.Actor, angle float32) {
	actorid.SetAngle(geom.WrapDegrees(angle))
}

// GetActorFacingAngle returns the way that it faces, from 0 to below 360.
//
//knight:func actors
func GetActorFacingAngle(actorid *actor.Actor) float32 { return actorid.Angle() }

// SetActorHealth sets its health, which starts at 100. 0 kills it.
//
//knight:func actors
func SetActorHealth(actorid *actor.Actor, health bind.Unlimited) { actorid.SetHealth(health) }

// GetActorHealth returns its health, which only `SetActorHealth` changes.
//
//knight:func actors
func GetActorHealth(actorid *actor.Actor) float32 { return actorid.Health() }

// SetActorInvulnerable sets whether hits on it go unreported.
//
//knight:func actors
//knight:default invulnerable=true
func SetActorInvulnerable(actorid *actor.Actor, invulnerable bool) {
	actorid.SetInvulnerable(invulnerable)
}

// IsActorInvulnerable returns whether hits on it go unreported.
//
//knight:func actors
func IsActorInvulnerable(actorid *actor.Actor) bool { return actorid.Invulnerable() }

// SetActorVirtualWorld moves it to a virtual world. In -1 it shows in all.
//
//knight:func actors
func SetActorVirtualWorld(actorid *actor.Actor, virtualWorld int32) { actorid.World = virtualWorld }

// GetActorVirtualWorld returns its virtual world.
//
//knight:func actors
func GetActorVirtualWorld(actorid *actor.Actor) int32 { return actorid.World }

// ApplyActorAnimation plays an animation, with the arguments of
// `ApplyAnimation`. One that loops or freezes is also shown to those who come
// near later.
//
//knight:func actors
func ApplyActorAnimation(actorid *actor.Actor, animationLibrary players.AnimationLibrary, animationName string,
	delta float32, loop, lockX, lockY, freeze bool, time int32,
) bool {
	if animationLibrary == "" {
		return false
	}
	actorid.Animate(protocol.Anim{
		Library: string(animationLibrary), Name: animationName, Delta: delta,
		Loop: loop, LockX: lockX, LockY: lockY, Freeze: freeze, TimeMs: uint32(time),
	})
	return true
}

// ClearActorAnimations makes it stand still.
//
//knight:func actors
func ClearActorAnimations(actorid *actor.Actor) { actorid.ClearAnimations() }

// OnActorStreamIn runs when an actor has come into a player's sight.
//
//knight:event actors
func OnActorStreamIn(w *world.World) *event.List[func(actorid *actor.Actor, forplayerid *player.Player)] {
	return &w.Actors.StreamedIn
}

// OnActorStreamOut runs when an actor has left a player's sight, unless it was
// destroyed or he left.
//
//knight:event actors
func OnActorStreamOut(w *world.World) *event.List[func(actorid *actor.Actor, forplayerid *player.Player)] {
	return &w.Actors.StreamedOut
}

// OnPlayerGiveDamageActor runs when a player reports hitting an actor that is
// not invulnerable. Its health stays until the script sets it.
//
//knight:event actors
func OnPlayerGiveDamageActor(w *world.World) *event.List[func(playerid *player.Player, damaged_actorid *actor.Actor, amount float32, weaponid, bodypart int)] {
	return &w.Actors.Damaged
}
