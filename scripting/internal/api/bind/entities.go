package bind

import (
	"slices"

	"github.com/dop251/goja"

	"knight/internal/samp/protocol"
	"knight/internal/world/actor"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/internal/world/vehicle"
	"knight/scripting/internal/vm"
)

// ArgPlayer reads the id of a player, from 0 to 999. Ids are reused.
//
//knight:arg entity PlayerId = number
func ArgPlayer(a vm.Arg) *player.Player { return a.Script.World.Players.Get(ArgID(a)) }

//knight:value PlayerId
func ValuePlayer(s *vm.Script, p *player.Player) goja.Value { return ValueInt(s, int(p.Wire())) }

// Client is a player who may be only arriving. The world's subjects do not know
// him then, so he is for functions that need no more than his connection.
type Client struct{ *player.Player }

//knight:arg entity PlayerId
func ArgClient(a vm.Arg) *Client {
	id, players := ArgID(a), a.Script.World.Players
	if p := players.Arrival(); p != nil && p.ID == id {
		return &Client{p}
	}
	if p := players.Get(id); p != nil {
		return &Client{p}
	}
	return nil
}

// Recipients are connected, and each is there once.
type Recipients []*player.Player

//knight:arg PlayerId | readonly PlayerId[]
func ArgRecipients(a vm.Arg) Recipients {
	const everyone = -1
	players := a.Script.World.Players
	if goja.IsNumber(a.Value) {
		if id := ArgInt(a); id == everyone {
			return slices.Clone(players.From(0))
		} else if p := players.Get(id); p != nil {
			return Recipients{p}
		}
		return nil
	}
	if _, isObject := a.Value.(*goja.Object); !isObject {
		a.Expect("a player id, an array of them, or -1")
	}
	var list Recipients
	listed := make([]bool, players.Capacity())
	for _, id := range ArgIDs(a) {
		if p := players.Get(id); p != nil && !listed[id] {
			list, listed[id] = append(list, p), true
		}
	}
	return list
}

// ArgVehicle reads the id of a vehicle, from 1 to 1999. Ids are reused.
//
//knight:arg entity VehicleId = number
func ArgVehicle(a vm.Arg) *vehicle.Vehicle { return a.Script.World.Vehicles.Get(ArgID(a)) }

//knight:value VehicleId
func ValueVehicle(s *vm.Script, v *vehicle.Vehicle) goja.Value { return ValueInt(s, int(v.Wire())) }

// ArgObject reads the id of a global object, from 1 to 999.
//
//knight:arg entity ObjectId = number
func ArgObject(a vm.Arg) *object.Object { return a.Script.World.Objects.Get(ArgID(a)) }

//knight:value ObjectId
func ValueObject(s *vm.Script, o *object.Object) goja.Value {
	if o == nil {
		return ValueInt(s, protocol.None)
	}
	return ValueInt(s, o.ID)
}

// PlayerObject has its own name so that its id is looked up among the player's.
type PlayerObject = object.Object

// ArgPlayerObject reads the id of one player's object. No global object has the same.
//
//knight:arg entity PlayerObjectId = number
func ArgPlayerObject(a vm.Arg, owner *player.Player) *PlayerObject {
	id := ArgID(a)
	if owner == nil {
		return nil
	}
	return a.Script.World.Objects.GetOwn(owner, id)
}

//knight:value PlayerObjectId
func ValuePlayerObject(s *vm.Script, o *PlayerObject) goja.Value { return ValueObject(s, o) }

// ArgActor reads the id of an actor, from 0 to 999.
//
//knight:arg entity ActorId = number
func ArgActor(a vm.Arg) *actor.Actor { return a.Script.World.Actors.Get(ArgID(a)) }

//knight:value ActorId
func ValueActor(s *vm.Script, a *actor.Actor) goja.Value {
	if a == nil {
		return ValueInt(s, protocol.None)
	}
	return ValueInt(s, a.ID)
}
