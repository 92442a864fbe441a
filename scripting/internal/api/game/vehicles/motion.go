package vehicles

import (
	"knight/internal/samp/geom"
	"knight/internal/world/vehicle"
	"knight/scripting/internal/api/bind"
)

// GetVehiclePos returns the vehicle's position.
//
//knight:func vehicles
func GetVehiclePos(vehicleid *vehicle.Vehicle) geom.Vec3 { return vehicleid.Properties().Pos }

// SetVehiclePos moves the vehicle, with everyone in it.
//
//knight:func vehicles
func SetVehiclePos(vehicleid *vehicle.Vehicle, pos geom.Vec3) { vehicleid.SetPos(pos) }

// GetVehicleDistanceFromPoint returns how many metres the vehicle is from a point.
//
//knight:func vehicles
func GetVehicleDistanceFromPoint(vehicleid *vehicle.Vehicle, pos geom.Vec3) float32 {
	return GetVehiclePos(vehicleid).Sub(pos).Length()
}

// GetVehicleZAngle returns the direction that the vehicle faces, in degrees from 0 to
// below 360: 0 is north and 90 is west.
//
//knight:func vehicles
func GetVehicleZAngle(vehicleid *vehicle.Vehicle) float32 { return vehicleid.Properties().Angle }

// SetVehicleZAngle turns the vehicle, and puts it back on its wheels.
//
//knight:func vehicles
func SetVehicleZAngle(vehicleid *vehicle.Vehicle, angle float32) { vehicleid.SetAngle(angle) }

// GetVehicleRotationQuat returns the vehicle's full rotation, as a quaternion.
//
//knight:func vehicles
func GetVehicleRotationQuat(vehicleid *vehicle.Vehicle) (w, x, y, z float32) {
	q := vehicleid.Rot
	return q.W, q.X, q.Y, q.Z
}

// GetVehicleVelocity returns the vehicle's speed along each axis, in metres per 1/50 s.
//
//knight:func vehicles
func GetVehicleVelocity(vehicleid *vehicle.Vehicle) geom.Vec3 { return vehicleid.Velocity }

// SetVehicleVelocity sets the vehicle's speed along each axis. It returns `false` if
// the vehicle has no driver.
//
//knight:func vehicles
func SetVehicleVelocity(vehicleid *vehicle.Vehicle, pos geom.Vec3) bool {
	return vehicleid.Push(pos, false)
}

// SetVehicleAngularVelocity makes the vehicle spin around the world's axes. It returns
// `false` if the vehicle has no driver.
//
//knight:func vehicles
func SetVehicleAngularVelocity(vehicleid *vehicle.Vehicle, pos geom.Vec3) bool {
	return vehicleid.Push(pos, true)
}

// GetVehicleVirtualWorld returns the vehicle's virtual world.
//
//knight:func vehicles
func GetVehicleVirtualWorld(vehicleid *vehicle.Vehicle) int32 { return vehicleid.Properties().World }

// SetVehicleVirtualWorld moves the vehicle to a virtual world. The players in it stay
// seated only if they are moved there too.
//
//knight:func vehicles
func SetVehicleVirtualWorld(vehicleid *vehicle.Vehicle, virtualWorld int32) {
	vehicleid.SetWorld(virtualWorld)
}

// LinkVehicleToInterior makes the vehicle visible in an interior, until it respawns. 0
// is outdoors.
//
//knight:func vehicles
func LinkVehicleToInterior(vehicleid *vehicle.Vehicle, interiorid bind.LowByte) {
	vehicleid.SetInterior(uint8(interiorid))
}

// AttachTrailerToVehicle attaches a trailer to the vehicle, replacing any other. It
// returns `false` for a train, or if the trailer is towing the vehicle.
//
//knight:func vehicles
func AttachTrailerToVehicle(trailerid, vehicleid *vehicle.Vehicle) bool {
	return vehicleid.SetTrailer(trailerid)
}

// DetachTrailerFromVehicle detaches the vehicle's trailer.
//
//knight:func vehicles
func DetachTrailerFromVehicle(vehicleid *vehicle.Vehicle) { vehicleid.SetTrailer(nil) }

// IsTrailerAttachedToVehicle returns whether the vehicle is towing a trailer.
//
//knight:func vehicles
func IsTrailerAttachedToVehicle(vehicleid *vehicle.Vehicle) bool {
	return vehicleid.Properties().Trailer != nil
}

// GetVehicleTrailer returns the id of the vehicle's trailer, or 0.
//
//knight:func vehicles
func GetVehicleTrailer(vehicleid *vehicle.Vehicle) int {
	return vehicleOrZero(vehicleid.Properties().Trailer)
}

func vehicleOrZero(v *vehicle.Vehicle) int {
	if v == nil {
		return 0
	}
	return v.ID
}
