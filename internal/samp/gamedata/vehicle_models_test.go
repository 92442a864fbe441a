package gamedata

import "testing"

func TestEveryVehicleModelHasASizeAndColours(t *testing.T) {
	for model := FirstVehicleModel; model <= LastVehicleModel; model++ {
		if size, ok := VehicleMeasure(model, 1); !ok || min(size.X, size.Y, size.Z) <= 0 || len(VehicleColours(model)) == 0 {
			t.Errorf("model %d has the size %v and the colours %v", model, size, VehicleColours(model))
		}
	}
}
