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

// The id that means "no actor", and the maximum number of actors.
//
//knight:const actors
const (
	INVALID_ACTOR_ID = 0xFFFF
	MAX_ACTORS       = 1000
)

// CreateActor creates a character that no player controls, and returns its id. It
// starts invulnerable, in virtual world 0. A player sees the nearest 50 actors.
//
//knight:func actors
func CreateActor(s *vm.Script, skin players.SkinID, pos geom.Vec3, angle float32) (*actor.Actor, error) {
	return bind.CreateEntity(s, nil, [...]any{skin, pos, angle}, func() (*actor.Actor, error) {
		return s.World.Actors.Create(int32(skin), pos, geom.WrapDegrees(angle))
	})
}

// DestroyActor removes the actor for everyone.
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

// SetActorPos moves the actor at once.
//
//knight:func actors
func SetActorPos(actorid *actor.Actor, pos geom.Vec3) { actorid.SetPos(pos) }

// GetActorPos returns the position that the script last gave the actor.
//
//knight:func actors
func GetActorPos(actorid *actor.Actor) geom.Vec3 { return actorid.Pos() }

// SetActorFacingAngle turns the actor. The angle is in degrees: 0 is north and 90 is west.
//
//knight:func actors
func SetActorFacingAngle(actorid *actor.Actor, angle float32) {
	actorid.SetAngle(geom.WrapDegrees(angle))
}

// GetActorFacingAngle returns the direction that the actor faces, in degrees from 0 to
// below 360.
//
//knight:func actors
func GetActorFacingAngle(actorid *actor.Actor) float32 { return actorid.Angle() }

// SetActorHealth sets the actor's health, which starts at 100. 0 kills it.
//
//knight:func actors
func SetActorHealth(actorid *actor.Actor, health bind.Unlimited) { actorid.SetHealth(health) }

// GetActorHealth returns the actor's health, which only `SetActorHealth` changes.
//
//knight:func actors
func GetActorHealth(actorid *actor.Actor) float32 { return actorid.Health() }

// SetActorInvulnerable sets whether the actor is invulnerable. Hits on an invulnerable
// actor do not run `OnPlayerGiveDamageActor`.
//
//knight:func actors
//knight:default invulnerable=true
func SetActorInvulnerable(actorid *actor.Actor, invulnerable bool) {
	actorid.SetInvulnerable(invulnerable)
}

// IsActorInvulnerable returns whether the actor is invulnerable.
//
//knight:func actors
func IsActorInvulnerable(actorid *actor.Actor) bool { return actorid.Invulnerable() }

// SetActorVirtualWorld moves the actor to a virtual world. With -1, it shows in all worlds.
//
//knight:func actors
func SetActorVirtualWorld(actorid *actor.Actor, virtualWorld int32) { actorid.World = virtualWorld }

// GetActorVirtualWorld returns the actor's virtual world.
//
//knight:func actors
func GetActorVirtualWorld(actorid *actor.Actor) int32 { return actorid.World }

// ApplyActorAnimation plays an animation on the actor, with the arguments of
// `ApplyAnimation`. An animation that loops or freezes is also shown to players who
// come near later.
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

// ClearActorAnimations makes the actor stand still.
//
//knight:func actors
func ClearActorAnimations(actorid *actor.Actor) { actorid.ClearAnimations() }

// OnActorStreamIn runs when an actor has come into a player's sight.
//
//knight:event actors
func OnActorStreamIn(w *world.World) *event.List[func(actorid *actor.Actor, forplayerid *player.Player)] {
	return &w.Actors.StreamedIn
}

// OnActorStreamOut runs when an actor has gone out of a player's sight. It does not
// run when the actor is destroyed or the player disconnects.
//
//knight:event actors
func OnActorStreamOut(w *world.World) *event.List[func(actorid *actor.Actor, forplayerid *player.Player)] {
	return &w.Actors.StreamedOut
}

// OnPlayerGiveDamageActor runs when a player reports hitting an actor that is not
// invulnerable. The actor's health does not change unless the script sets it.
//
//knight:event actors
func OnPlayerGiveDamageActor(w *world.World) *event.List[func(playerid *player.Player, damaged_actorid *actor.Actor, amount float32, weaponid, bodypart int)] {
	return &w.Actors.Damaged
}
