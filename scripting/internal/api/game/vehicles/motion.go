package vehicles

import (
	"knight/internal/samp/geom"
	"knight/internal/world/vehicle"
	"knight/scripting/internal/api/bind"
)

// GetVehiclePos returns where it is.
//
//knight:func vehicles
func GetVehiclePos(vehicleid *vehicle.Vehicle) geom.Vec3 { return vehicleid.Properties().Pos }

// SetVehiclePos moves it, with everyone in it.
//
//knight:func vehicles
func SetVehiclePos(vehicleid *vehicle.Vehicle, pos geom.Vec3) { vehicleid.SetPos(pos) }

// GetVehicleDistanceFromPoint returns how many metres it is from a point.
//
//knight:func vehicles
func GetVehicleDistanceFromPoint(vehicleid *vehicle.Vehicle, pos geom.Vec3) float32 {
	return GetVehiclePos(vehicleid).Sub(pos).Length()
}

// GetVehicleZAngle returns the way it faces, in degrees from 0 to below 360: 0 is
// north and 90 is west.
//
//knight:func vehicles
func GetVehicleZAngle(vehicleid *vehicle.Vehicle) float32 { return vehicleid.Properties().Angle }

// SetVehicleZAngle turns it, and puts it back on its wheels.
//
//knight:func vehicles
func SetVehicleZAngle(vehicleid *vehicle.Vehicle, angle float32) { vehicleid.SetAngle(angle) }

// GetVehicleRotationQuat returns its whole rotation, as a quaternion.
//
//knight:func vehicles
func GetVehicleRotationQuat(vehicleid *vehicle.Vehicle) (w, x, y, z float32) {
	q := vehicleid.Rot
	return q.W, q.X, q.Y, q.Z
}

// GetVehicleVelocity returns its speed along each axis, in metres per 1/50 s.
//
//knight:func vehicles
func GetVehicleVelocity(vehicleid *vehicle.Vehicle) geom.Vec3 { return vehicleid.Velocity }

// SetVehicleVelocity sets its speed. That takes a driver, so it returns false without one.
//
//knight:func vehicles
func SetVehicleVelocity(vehicleid *vehicle.Vehicle, pos geom.Vec3) bool {
	return vehicleid.Push(pos, false)
}

// SetVehicleAngularVelocity makes it spin round the world's axes. That takes a
// driver, so it returns false without one.
//
//knight:func vehicles
func SetVehicleAngularVelocity(vehicleid *vehicle.Vehicle, pos geom.Vec3) bool {
	return vehicleid.Push(pos, true)
}

// GetVehicleVirtualWorld returns its virtual world.
//
//knight:func vehicles
func GetVehicleVirtualWorld(vehicleid *vehicle.Vehicle) int32 { return vehicleid.Properties().World }

// SetVehicleVirtualWorld moves it to a virtual world. Those in it stay seated
// only if they are moved there too.
//
//knight:func vehicles
func SetVehicleVirtualWorld(vehicleid *vehicle.Vehicle, virtualWorld int32) {
	vehicleid.SetWorld(virtualWorld)
}

// LinkVehicleToInterior makes it visible in an interior, until it respawns. 0 is outdoors.
//
//knight:func vehicles
func LinkVehicleToInterior(vehicleid *vehicle.Vehicle, interiorid bind.LowByte) {
	vehicleid.SetInterior(uint8(interiorid))
}

// AttachTrailerToVehicle hitches a trailer, in place of any other. It returns
// false for a train, or if the trailer tows the vehicle.
//
//knight:func vehicles
func AttachTrailerToVehicle(trailerid, vehicleid *vehicle.Vehicle) bool {
	return vehicleid.SetTrailer(trailerid)
}

// DetachTrailerFromVehicle unhitches whatever it tows.
//
//knight:func vehicles
func DetachTrailerFromVehicle(vehicleid *vehicle.Vehicle) { vehicleid.SetTrailer(nil) }

// IsTrailerAttachedToVehicle returns whether it tows anything.
//
//knight:func vehicles
func IsTrailerAttachedToVehicle(vehicleid *vehicle.Vehicle) bool {
	return vehicleid.Properties().Trailer != nil
}

// GetVehicleTrailer returns the id of what it tows, or 0.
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
