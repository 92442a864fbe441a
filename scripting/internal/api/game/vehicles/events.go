package vehicles

import (
	"knight/internal/machine/event"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/internal/world/vehicle"
)

// OnVehicleSpawn runs when a vehicle has respawned, but not when it is created.
//
//knight:event vehicles
func OnVehicleSpawn(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle)] {
	return &w.Vehicles.Spawned
}

// OnVehicleDeath runs when a vehicle has blown up or sunk and nobody is in it.
// It respawns 10 s later. `killerid` is the player who reported that, who need
// not be to blame, or `INVALID_PLAYER_ID` if they have left.
//
//knight:event vehicles
func OnVehicleDeath(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, killerid *player.Player)] {
	return &w.Vehicles.Died
}

// OnVehicleStreamIn runs when a player's game has been given a vehicle.
//
//knight:event vehicles
func OnVehicleStreamIn(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, forplayerid *player.Player)] {
	return &w.Vehicles.StreamedIn
}

// OnVehicleStreamOut runs when a vehicle has been taken out of a player's game.
//
//knight:event vehicles
func OnVehicleStreamOut(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, forplayerid *player.Player)] {
	return &w.Vehicles.StreamedOut
}

// OnPlayerEnterVehicle runs when the player starts to get in, which may still fail.
// `OnPlayerStateChange` tells when they are in.
//
//knight:event vehicles
func OnPlayerEnterVehicle(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, ispassenger int)] {
	return &w.Vehicles.Entering
}

// OnPlayerExitVehicle runs when the player starts to get out, but not when they fall
// off or are teleported.
//
//knight:event vehicles
func OnPlayerExitVehicle(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle)] {
	return &w.Vehicles.Exiting
}

// OnVehicleDamageStatusUpdate runs when a driver reports new dents. Health is not among them.
//
//knight:event vehicles
func OnVehicleDamageStatusUpdate(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, playerid *player.Player)] {
	return &w.Vehicles.Damaged
}

// OnVehicleSirenStateChange runs when a driver turns the siren on (1) or off (0).
//
//knight:event vehicles
func OnVehicleSirenStateChange(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, newstate int)] {
	return &w.Vehicles.SirenChanged
}

// OnEnterExitModShop runs when a driver enters (1) or leaves (0) a tuning garage.
//
//knight:event vehicles
func OnEnterExitModShop(w *world.World) *event.List[func(playerid *player.Player, enterexit, interiorid int)] {
	return &w.Vehicles.ModShop
}

// OnVehicleMod runs when a driver buys a tuning part. Refusing takes it off again.
//
//knight:event vehicles rule=refuse
func OnVehicleMod(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, componentid int) bool] {
	return &w.Vehicles.Modded
}

// OnVehiclePaintjob runs when a driver picks a paintjob. Refusing keeps it from other players.
//
//knight:event vehicles rule=refuse
func OnVehiclePaintjob(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, paintjobid int) bool] {
	return &w.Vehicles.Painted
}

// OnVehicleRespray runs when a garage has resprayed a vehicle. Refusing keeps
// the colours from other players.
//
//knight:event vehicles rule=refuse
func OnVehicleRespray(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, color1, color2 int) bool] {
	return &w.Vehicles.Resprayed
}

// OnTrailerUpdate runs many times a second for a trailer that is being towed.
// Refusing keeps the update from other players.
//
//knight:event vehicles rule=refuse
func OnTrailerUpdate(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle) bool] {
	return &w.Vehicles.Towed
}

// OnUnoccupiedVehicleUpdate runs when a player reports that a vehicle without a
// driver moves. `passenger_seat` is 0 from outside it, and `GetVehiclePos`
// still has the old place. Refusing drops the report.
//
//knight:event vehicles rule=refuse
func OnUnoccupiedVehicleUpdate(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, playerid *player.Player, passenger_seat int, new_x, new_y, new_z, vel_x, vel_y, vel_z float32) bool] {
	return &w.Vehicles.Pushed
}
