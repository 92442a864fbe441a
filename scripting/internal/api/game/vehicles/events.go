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

// OnVehicleDeath runs when a vehicle has blown up or sunk, and nobody is in it. It
// respawns 10 s later. `killerid` is the player who reported it, who may not have
// caused it. It is `INVALID_PLAYER_ID` if that player has left.
//
//knight:event vehicles
func OnVehicleDeath(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, killerid *player.Player)] {
	return &w.Vehicles.Died
}

// OnVehicleStreamIn runs when a vehicle has been streamed in for a player.
//
//knight:event vehicles
func OnVehicleStreamIn(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, forplayerid *player.Player)] {
	return &w.Vehicles.StreamedIn
}

// OnVehicleStreamOut runs when a vehicle has been streamed out for a player.
//
//knight:event vehicles
func OnVehicleStreamOut(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, forplayerid *player.Player)] {
	return &w.Vehicles.StreamedOut
}

// OnPlayerEnterVehicle runs when a player starts to get into a vehicle, which may
// still fail. `OnPlayerStateChange` runs once they are in.
//
//knight:event vehicles
func OnPlayerEnterVehicle(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, ispassenger int)] {
	return &w.Vehicles.Entering
}

// OnPlayerExitVehicle runs when a player starts to get out of a vehicle. It does not
// run when they fall off or are teleported.
//
//knight:event vehicles
func OnPlayerExitVehicle(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle)] {
	return &w.Vehicles.Exiting
}

// OnVehicleDamageStatusUpdate runs when a driver reports new damage to panels, doors,
// lights or tyres. It does not run for a change of health.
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

// OnVehicleMod runs when a driver buys a tuning part. If a handler refuses, the part
// is removed again.
//
//knight:event vehicles rule=refuse
func OnVehicleMod(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, componentid int) bool] {
	return &w.Vehicles.Modded
}

// OnVehiclePaintjob runs when a driver picks a paintjob. If a handler refuses, other
// players do not see the paintjob.
//
//knight:event vehicles rule=refuse
func OnVehiclePaintjob(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, paintjobid int) bool] {
	return &w.Vehicles.Painted
}

// OnVehicleRespray runs when a garage has resprayed a vehicle. If a handler refuses,
// other players do not see the new colours.
//
//knight:event vehicles rule=refuse
func OnVehicleRespray(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle, color1, color2 int) bool] {
	return &w.Vehicles.Resprayed
}

// OnTrailerUpdate runs many times a second for a trailer that is being towed. A
// refused update is not sent to other players.
//
//knight:event vehicles rule=refuse
func OnTrailerUpdate(w *world.World) *event.List[func(playerid *player.Player, vehicleid *vehicle.Vehicle) bool] {
	return &w.Vehicles.Towed
}

// OnUnoccupiedVehicleUpdate runs when a player reports that a vehicle without a driver
// is moving. `passenger_seat` is 0 if the player is outside it. In the handler,
// `GetVehiclePos` still returns the old position. A refused report is dropped.
//
//knight:event vehicles rule=refuse
func OnUnoccupiedVehicleUpdate(w *world.World) *event.List[func(vehicleid *vehicle.Vehicle, playerid *player.Player, passenger_seat int, new_x, new_y, new_z, vel_x, vel_y, vel_z float32) bool] {
	return &w.Vehicles.Pushed
}
