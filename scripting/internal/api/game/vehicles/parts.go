package vehicles

import (
	"github.com/dop251/goja"

	"knight/internal/samp/gamedata"
	"knight/internal/world/vehicle"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// The slots for tuning parts.
//
//knight:const vehicles
const (
	CARMODTYPE_NONE          = -1
	CARMODTYPE_SPOILER       = 0
	CARMODTYPE_HOOD          = 1
	CARMODTYPE_ROOF          = 2
	CARMODTYPE_SIDESKIRT     = 3
	CARMODTYPE_LAMPS         = 4
	CARMODTYPE_NITRO         = 5
	CARMODTYPE_EXHAUST       = 6
	CARMODTYPE_WHEELS        = 7
	CARMODTYPE_STEREO        = 8
	CARMODTYPE_HYDRAULICS    = 9
	CARMODTYPE_FRONT_BUMPER  = 10
	CARMODTYPE_REAR_BUMPER   = 11
	CARMODTYPE_VENT_RIGHT    = 12
	CARMODTYPE_VENT_LEFT     = 13
	CARMODTYPE_FRONT_BULLBAR = 14
	CARMODTYPE_REAR_BULLBAR  = 15
)

// GetVehicleHealth returns the vehicle's health. A vehicle starts with 1000, and burns
// below 250.
//
//knight:func vehicles
func GetVehicleHealth(vehicleid *vehicle.Vehicle) float32 { return vehicleid.Properties().Health }

// SetVehicleHealth sets the vehicle's health, which may be `Infinity`. Its visible
// damage does not change.
//
//knight:func vehicles
func SetVehicleHealth(vehicleid *vehicle.Vehicle, health bind.Unlimited) { vehicleid.SetHealth(health) }

// RepairVehicle gives the vehicle full health, and repairs its visible damage.
//
//knight:func vehicles
func RepairVehicle(vehicleid *vehicle.Vehicle) { vehicleid.Repair() }

// GetVehicleDamageStatus returns the vehicle's visible damage as bit fields: 4 bits
// for each panel, 8 for each door, and 1 for each light or tyre.
//
//knight:func vehicles
func GetVehicleDamageStatus(vehicleid *vehicle.Vehicle) (panels, doors int32, lights, tyres uint8) {
	d := vehicleid.Properties().Damage
	return int32(d.Panels), int32(d.Doors), d.Lights, d.Tyres
}

// UpdateVehicleDamageStatus sets the vehicle's visible damage, in the form that
// `GetVehicleDamageStatus` returns.
//
//knight:func vehicles
func UpdateVehicleDamageStatus(vehicleid *vehicle.Vehicle, panels, doors, lights, tires int) {
	vehicleid.SetDamage(vehicle.Damage{Panels: uint32(panels), Doors: uint32(doors), Lights: uint8(lights), Tyres: uint8(tires)})
}

type tuningID int

// argTuningID reads a tuning part or a paintjob. `null`, as in an empty slot of a database, is none.
//
//knight:arg Integer | null
func argTuningID(a vm.Arg) tuningID {
	if goja.IsNull(a.Value) {
		return -1
	}
	return tuningID(bind.ArgInt32(a))
}

type plateText string

// argPlateText takes null as empty, which is how a database has a plate without text.
//
//knight:arg text TextValue | null
func argPlateText(a vm.Arg) plateText {
	if goja.IsNull(a.Value) {
		return ""
	}
	return plateText(a.Text())
}

// AddVehicleComponent adds a tuning part, from 1000 to 1193, replacing the one in its
// slot. It returns `false` for a part that does not fit the model, and for 0 or
// `null`, which mean an empty slot.
//
//knight:func vehicles
func AddVehicleComponent(vehicleid *vehicle.Vehicle, component tuningID) bool {
	return vehicleid.AddComponent(int(component))
}

// RemoveVehicleComponent removes a tuning part, and returns whether the vehicle had it.
//
//knight:func vehicles
func RemoveVehicleComponent(vehicleid *vehicle.Vehicle, component tuningID) bool {
	return vehicleid.RemoveComponent(int(component))
}

// VehicleCanHaveComponent returns whether a tuning part fits a model.
//
//knight:func vehicles
func VehicleCanHaveComponent(modelid, componentid int) bool {
	return gamedata.ComponentFits(modelid, componentid)
}

// GetVehicleComponentInSlot returns the part in one of the `CARMODTYPE_` slots, or 0.
//
//knight:func vehicles
func GetVehicleComponentInSlot(vehicleid *vehicle.Vehicle, slot int) int {
	if slot < 0 || slot >= gamedata.ComponentSlots {
		return 0
	}
	return int(vehicleid.Properties().Components[slot])
}

// GetVehicleComponentType returns the slot that a part fills, or `CARMODTYPE_NONE`.
//
//knight:func vehicles
func GetVehicleComponentType(component int) int {
	if slot, ok := gamedata.ComponentSlot(component); ok {
		return slot
	}
	return CARMODTYPE_NONE
}

// ChangeVehicleColor changes the vehicle's colours until it respawns. -1 picks a
// colour that suits the model.
//
//knight:func vehicles alias=ChangeVehicleColours
func ChangeVehicleColor(vehicleid *vehicle.Vehicle, color1, color2 int) {
	vehicleid.SetColours([2]int{color1, color2})
}

// ChangeVehiclePaintjob applies a paintjob from 0 to 2. Any other number removes it.
//
//knight:func vehicles
func ChangeVehiclePaintjob(vehicleid *vehicle.Vehicle, paintjob tuningID) {
	vehicleid.SetPaintjob(int(paintjob))
}

// SetVehicleNumberPlate sets the text of the vehicle's number plate, which is cut at
// 32 bytes. Players who already see the vehicle get the new plate when it next streams
// in.
//
//knight:func vehicles
func SetVehicleNumberPlate(vehicleid *vehicle.Vehicle, numberPlate plateText) {
	vehicleid.SetPlate(string(numberPlate))
}
