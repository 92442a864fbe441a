package players

// The id that means "no player", the team that means "no team", the maximum number of
// players, and the maximum length of a name.
//
//knight:const players
const (
	INVALID_PLAYER_ID = 65535
	NO_TEAM           = 255
	MAX_PLAYERS       = 1000
	MAX_PLAYER_NAME   = 24
)

// Where a player was clicked.
//
//knight:const players
const (
	CLICK_SOURCE_SCOREBOARD = 0
)

// What a player is doing. The states for getting in and out never occur.
//
//knight:const movement
const (
	PLAYER_STATE_NONE                    = 0
	PLAYER_STATE_ONFOOT                  = 1
	PLAYER_STATE_DRIVER                  = 2
	PLAYER_STATE_PASSENGER               = 3
	PLAYER_STATE_EXIT_VEHICLE            = 4
	PLAYER_STATE_ENTER_VEHICLE_DRIVER    = 5
	PLAYER_STATE_ENTER_VEHICLE_PASSENGER = 6
	PLAYER_STATE_WASTED                  = 7
	PLAYER_STATE_SPAWNED                 = 8
	PLAYER_STATE_SPECTATING              = 9
)

// The game's controls, as bits. Players choose which keys they are.
//
//knight:const movement
const (
	KEY_NONE             = 0
	KEY_ACTION           = 1
	KEY_CROUCH           = 2
	KEY_FIRE             = 4
	KEY_SPRINT           = 8
	KEY_SECONDARY_ATTACK = 16
	KEY_JUMP             = 32
	KEY_LOOK_RIGHT       = 64
	KEY_HANDBRAKE        = 128
	KEY_AIM              = 128
	KEY_LOOK_LEFT        = 256
	KEY_SUBMISSION       = 512
	KEY_LOOK_BEHIND      = 512
	KEY_WALK             = 1024
	KEY_ANALOG_UP        = 2048
	KEY_ANALOG_DOWN      = 4096
	KEY_ANALOG_LEFT      = 8192
	KEY_ANALOG_RIGHT     = 16384
	KEY_YES              = 65536
	KEY_NO               = 131072
	KEY_CTRL_BACK        = 262144
)

// The values of `updown` and `leftright` in `GetPlayerKeys` when a direction is fully pressed.
//
//knight:const movement
const (
	KEY_UP    = -128
	KEY_DOWN  = 128
	KEY_LEFT  = -128
	KEY_RIGHT = 128
)

// The special actions of `SetPlayerSpecialAction` and `GetPlayerSpecialAction`.
//
//knight:const animations
const (
	SPECIAL_ACTION_NONE             = 0
	SPECIAL_ACTION_DUCK             = 1
	SPECIAL_ACTION_USEJETPACK       = 2
	SPECIAL_ACTION_ENTER_VEHICLE    = 3
	SPECIAL_ACTION_EXIT_VEHICLE     = 4
	SPECIAL_ACTION_DANCE1           = 5
	SPECIAL_ACTION_DANCE2           = 6
	SPECIAL_ACTION_DANCE3           = 7
	SPECIAL_ACTION_DANCE4           = 8
	SPECIAL_ACTION_HANDSUP          = 10
	SPECIAL_ACTION_USECELLPHONE     = 11
	SPECIAL_ACTION_SITTING          = 12
	SPECIAL_ACTION_STOPUSECELLPHONE = 13
	SPECIAL_ACTION_DRINK_BEER       = 20
	SPECIAL_ACTION_SMOKE_CIGGY      = 21
	SPECIAL_ACTION_DRINK_WINE       = 22
	SPECIAL_ACTION_DRINK_SPRUNK     = 23
	SPECIAL_ACTION_CUFFED           = 24
	SPECIAL_ACTION_CARRY            = 25
	SPECIAL_ACTION_PISSING          = 68
)

// Who is sent an animation: only the player, the player and those who see them, or
// only those who see them.
//
//knight:const animations
const (
	SYNC_NONE  = 0
	SYNC_ALL   = 1
	SYNC_OTHER = 2
)

// Whether the camera moves smoothly or jumps.
//
//knight:const camera
const (
	CAMERA_MOVE = 1
	CAMERA_CUT  = 2
)

// How a spectator's camera follows its target.
//
//knight:const camera
const (
	SPECTATE_MODE_NORMAL = 1
	SPECTATE_MODE_FIXED  = 2
	SPECTATE_MODE_SIDE   = 3
)

// The usual results of `GetPlayerCameraMode`.
//
//knight:const camera
const (
	CAM_MODE_NONE              = 0
	CAM_MODE_BEHINDCAR         = 3
	CAM_MODE_FOLLOWPED         = 4
	CAM_MODE_SNIPER            = 7
	CAM_MODE_ROCKETLAUNCHER    = 8
	CAM_MODE_FIXED             = 15
	CAM_MODE_1STPERSON         = 16
	CAM_MODE_CAM_ON_A_STRING   = 18
	CAM_MODE_BEHINDBOAT        = 22
	CAM_MODE_CAMERA            = 46
	CAM_MODE_ROCKETLAUNCHER_HS = 51
	CAM_MODE_AIMWEAPON         = 53
	CAM_MODE_AIMWEAPON_FROMCAR = 55
	CAM_MODE_DW_HELI_CHASE     = 56
)
