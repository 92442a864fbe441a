package gamedata

import "slices"

// Vehicle models are numbered without gaps.
const (
	FirstVehicleModel = 400
	LastVehicleModel  = 611
)

// ComponentSlots is how many components a vehicle can have fitted.
const ComponentSlots = 16

// CarriagesPerEngine is how many carriages a client adds to a train's engine.
// They take the vehicle ids that follow the engine's.
const CarriagesPerEngine = 3

const (
	firstComponent = 1000

	tram            = 449
	freightEngine   = 537
	streakEngine    = 538
	freightCarriage = 569
	streakCarriage  = 570
)

type vehicle struct {
	name       string
	passengers uint8
	common     bool // takes commonComponents
	components []uint16
}

func vehicleOf(model int) vehicle { return at(vehicles[:], model-FirstVehicleModel) }

// ValidVehicleModel reports whether model is a vehicle.
func ValidVehicleModel(model int) bool {
	return model >= FirstVehicleModel && model <= LastVehicleModel
}

// VehicleName returns "" if there is no such model.
func VehicleName(model int) string { return vehicleOf(model).name }

// PassengerSeats counts a model's seats besides the driver's, which is seat 0.
func PassengerSeats(model int) int { return int(vehicleOf(model).passengers) }

// ComponentFits reports whether a component can be fitted to a model.
func ComponentFits(model, component int) bool {
	if _, ok := ComponentSlot(component); !ok {
		return false
	}
	v, id := vehicleOf(model), uint16(component)
	return v.common && slices.Contains(commonComponents, id) || slices.Contains(v.components, id)
}

// ComponentSlot returns the slot that a component fills.
func ComponentSlot(component int) (slot int, ok bool) {
	i := component - firstComponent
	return int(at(componentSlots[:], i)), i >= 0 && i < len(componentSlots)
}

// IsTrain reports whether a model is one of the two engines, or the tram.
func IsTrain(model int) bool { return model == tram || model == freightEngine || model == streakEngine }

// IsCarriage reports whether a model is one that [CarriageOf] returns.
func IsCarriage(model int) bool { return model == freightCarriage || model == streakCarriage }

// CarriageOf returns the model that an engine pulls.
func CarriageOf(engine int) (model int, ok bool) {
	switch engine {
	case freightEngine:
		return freightCarriage, true
	case streakEngine:
		return streakCarriage, true
	}
	return 0, false
}
