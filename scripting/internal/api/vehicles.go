package api

import (
	"slices"

	"github.com/dop251/goja"

	"knight/internal/world"
	"knight/internal/world/vehicle"
	"knight/scripting/internal/vm"
)

// argVehicle reads the id of a vehicle, from 1 to 1999. Ids are reused.
//
//knight:arg entity VehicleId = number
func argVehicle(a vm.Arg) *vehicle.Vehicle { return a.Script.World.Vehicles.Get(argInt(a)) }

//knight:value VehicleId
func valueVehicle(s *vm.Script, v *vehicle.Vehicle) goja.Value { return valueInt(s, int(v.Wire())) }

// IsValidVehicle returns whether a vehicle has this id.
//
//knight:func vehicles
func IsValidVehicle(vehicleid *vehicle.Vehicle) bool { return vehicleid != nil }

// GetVehicles returns the ids of all vehicles, lowest first.
//
//knight:func vehicles
func GetVehicles(w *world.World) []*vehicle.Vehicle { return slices.Collect(w.Vehicles.All()) }
