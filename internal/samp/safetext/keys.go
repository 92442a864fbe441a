package safetext

import (
	"slices"
	"strings"
)

const keyOpener = "~k~~"

// keys are the controls that ~k~~NAME~ may name. The game knows a few more,
// for debugging, which players cannot bind.
var keys = strings.Fields(`
	GO_FORWARD GO_BACK GO_LEFT GO_RIGHT SNEAK_ABOUT
	CONVERSATION_YES CONVERSATION_NO GROUP_CONTROL_FWD GROUP_CONTROL_BWD
	CAMERA_CHANGE_VIEW_ALL_SITUATIONS TOGGLE_SUBMISSIONS
	PED_ANSWER_PHONE PED_DUCK PED_FIREWEAPON PED_FIREWEAPON_ALT PED_JUMPING PED_SPRINT
	PED_LOCK_TARGET PED_LOOKBEHIND PED_CYCLE_WEAPON_LEFT PED_CYCLE_WEAPON_RIGHT
	PED_SNIPER_ZOOM_IN PED_SNIPER_ZOOM_OUT
	VEHICLE_ENTER_EXIT VEHICLE_ACCELERATE VEHICLE_BRAKE VEHICLE_HANDBRAKE VEHICLE_HORN
	VEHICLE_FIREWEAPON VEHICLE_FIREWEAPON_ALT VEHICLE_MOUSELOOK
	VEHICLE_LOOKLEFT VEHICLE_LOOKRIGHT VEHICLE_LOOKBEHIND
	VEHICLE_STEERLEFT VEHICLE_STEERRIGHT VEHICLE_STEERUP VEHICLE_STEERDOWN
	VEHICLE_TURRETLEFT VEHICLE_TURRETRIGHT VEHICLE_TURRETUP VEHICLE_TURRETDOWN
	VEHICLE_RADIO_STATION_UP VEHICLE_RADIO_STATION_DOWN`)

func opensKey(text string) bool {
	return strings.HasPrefix(text, "~k") || strings.HasPrefix(text, "~K")
}

// keySize is the length of the ~k~~NAME~ that text starts with, or 0.
func keySize(text string) int {
	rest, ok := strings.CutPrefix(text, keyOpener)
	if !ok {
		return 0
	}
	if name, _, closed := strings.Cut(rest, "~"); closed && slices.Contains(keys, name) {
		return len(keyOpener) + len(name) + 1
	}
	return 0
}
