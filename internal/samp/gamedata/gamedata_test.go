package gamedata

import "testing"

func TestCounts(t *testing.T) {
	for name, tc := range map[string]struct {
		valid func(int) bool
		want  int
	}{
		"vehicle models":  {ValidVehicleModel, 212},
		"vehicle names":   {func(id int) bool { return VehicleName(id) != "" }, 212},
		"components":      {func(id int) bool { _, ok := ComponentSlot(id); return ok }, 194},
		"trains":          {IsTrain, 3},
		"carriages":       {IsCarriage, 2},
		"weapons":         {ValidWeapon, 44},
		"firearms":        {FiresBullets, 14},
		"damage reasons":  {ValidDamageReason, 50},
		"body parts":      {ValidBodyPart, 7},
		"skins":           {ValidSkin, 312},
		"fighting styles": {ValidFightingStyle, 6},
		"special actions": {ValidSpecialAction, 20},
		"camera modes":    {RelayableCameraMode, 22},
		"animations":      {func(id int) bool { _, _, ok := AnimationName(id); return ok }, LastAnimation},
	} {
		got := 0
		for id := -10; id < 3000; id++ {
			if tc.valid(id) {
				got++
			}
		}
		if got != tc.want {
			t.Errorf("%d %s, want %d", got, name, tc.want)
		}
	}
}

func TestVehicles(t *testing.T) {
	if name, seats := VehicleName(411), PassengerSeats(411); name != "Infernus" || seats != 1 {
		t.Errorf("411 is %q with %d passengers", name, seats)
	}
	if slot, _ := ComponentSlot(1010); slot != 5 {
		t.Errorf("nitro is in slot %d", slot)
	}
	if model, _ := CarriageOf(538); model != 570 {
		t.Errorf("538 pulls %d", model)
	}
	for _, tc := range []struct {
		model, component int
		want             bool
	}{{562, 1010, true}, {400, 1013, true}, {402, 1013, false}, {399, 1010, false}, {562, 1010 + 1<<16, false}} {
		if got := ComponentFits(tc.model, tc.component); got != tc.want {
			t.Errorf("ComponentFits(%d, %d) = %v", tc.model, tc.component, got)
		}
	}
}

func TestWeapons(t *testing.T) {
	if slot, ok := WeaponSlot(31); slot != 5 || !ok || WeaponName(31) != "M4" {
		t.Errorf("31 is %q in slot %d", WeaponName(31), slot)
	}
	if _, ok := WeaponSlot(20); ok {
		t.Error("weapon 20 has a slot")
	}
}

func TestAnimations(t *testing.T) {
	if library, name, _ := AnimationName(1189); library != "PED" || name != "IDLE_STANCE" {
		t.Errorf("1189 is %s:%s", library, name)
	}
	if id, _ := AnimationID("ped", "Idle_Stance"); id != 1189 {
		t.Errorf("the idle stance is %d", id)
	}
	for library, want := range map[string]bool{"ped": true, "Bike_DBZ": true, "": false, "SnM": true, "BLOWJOBZ": true, "sex": true, "ſhop": false} {
		if got := ValidAnimationLibrary(library); got != want {
			t.Errorf("ValidAnimationLibrary(%q) = %v", library, got)
		}
	}
}
