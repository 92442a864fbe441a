package vehicles

import (
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/internal/world/vehicle"
	"knight/scripting/internal/effect"
	"knight/scripting/internal/vm"
)

// PutPlayerInVehicle puts the player in a seat at once, and returns whether there was
// a seat. Seat 0 is the driver's. If the model has no such seat, the player gets a
// free passenger seat. If someone else still has the seat when the handler ends, they
// move to a free one or are put out. Passengers of a bus or train share seats. The
// player stays in only if they are in the vehicle's virtual world when the handler
// ends.
//
//knight:func vehicles
func PutPlayerInVehicle(playerid *player.Player, vehicleid *vehicle.Vehicle, seatid int) bool {
	return vehicleid.Put(playerid, seatid)
}

// RemovePlayerFromVehicle makes the player climb out of their vehicle. With `force`,
// they are out at once, or stop getting in.
//
//knight:func vehicles
//knight:default force=false
func RemovePlayerFromVehicle(w *world.World, playerid *player.Player, force bool) {
	w.Vehicles.Eject(playerid, force)
}

// GetPlayerVehicleID returns the vehicle that the player sits in, or 0.
//
//knight:func vehicles
func GetPlayerVehicleID(w *world.World, playerid *player.Player) int {
	v, _ := w.Vehicles.Of(playerid)
	return vehicleOrZero(v)
}

// GetPlayerVehicleSeat returns the player's seat: 0 for the driver's, and -1 outside a vehicle.
//
//knight:func vehicles
func GetPlayerVehicleSeat(w *world.World, playerid *player.Player) int {
	_, seat := w.Vehicles.Of(playerid)
	return seat
}

// IsPlayerInVehicle returns whether the player sits in this vehicle.
//
//knight:func vehicles
func IsPlayerInVehicle(w *world.World, playerid *player.Player, vehicleid *vehicle.Vehicle) bool {
	return GetPlayerVehicleID(w, playerid) == vehicleid.ID
}

// IsPlayerInAnyVehicle returns whether the player sits in a vehicle.
//
//knight:func vehicles
func IsPlayerInAnyVehicle(w *world.World, playerid *player.Player) bool {
	return GetPlayerVehicleID(w, playerid) != 0
}

// GetVehicleDriver returns the vehicle's driver, or `INVALID_PLAYER_ID`.
//
//knight:func vehicles
func GetVehicleDriver(vehicleid *vehicle.Vehicle) *player.Player { return vehicleid.Driver() }

// DisableRemoteVehicleCollisions lets the player drive through the vehicles that other players drive.
//
//knight:func vehicles
func DisableRemoteVehicleCollisions(s *vm.Script, playerid *player.Player, disable bool) {
	s.Affect(playerid, effect.NoCollisions, 0, disable)
	playerid.Send(&protocol.DisableVehicleCollisions{Disable: disable})
}
