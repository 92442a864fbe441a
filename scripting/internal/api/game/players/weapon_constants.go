package players

// The weapons.
//
//knight:const weapons
const (
	WEAPON_UNKNOWN              = -1
	WEAPON_FIST                 = 0
	WEAPON_BRASSKNUCKLE         = 1
	WEAPON_GOLFCLUB             = 2
	WEAPON_NITESTICK            = 3
	WEAPON_NIGHTSTICK           = 3
	WEAPON_KNIFE                = 4
	WEAPON_BAT                  = 5
	WEAPON_SHOVEL               = 6
	WEAPON_POOLSTICK            = 7
	WEAPON_KATANA               = 8
	WEAPON_CHAINSAW             = 9
	WEAPON_DILDO                = 10
	WEAPON_DILDO2               = 11
	WEAPON_VIBRATOR             = 12
	WEAPON_VIBRATOR2            = 13
	WEAPON_FLOWER               = 14
	WEAPON_CANE                 = 15
	WEAPON_GRENADE              = 16
	WEAPON_TEARGAS              = 17
	WEAPON_MOLTOV               = 18
	WEAPON_MOLOTOV              = 18
	WEAPON_COLT45               = 22
	WEAPON_SILENCED             = 23
	WEAPON_DEAGLE               = 24
	WEAPON_SHOTGUN              = 25
	WEAPON_SAWEDOFF             = 26
	WEAPON_SHOTGSPA             = 27
	WEAPON_UZI                  = 28
	WEAPON_MP5                  = 29
	WEAPON_AK47                 = 30
	WEAPON_M4                   = 31
	WEAPON_TEC9                 = 32
	WEAPON_RIFLE                = 33
	WEAPON_SNIPER               = 34
	WEAPON_ROCKETLAUNCHER       = 35
	WEAPON_HEATSEEKER           = 36
	WEAPON_FLAMETHROWER         = 37
	WEAPON_MINIGUN              = 38
	WEAPON_SATCHEL              = 39
	WEAPON_BOMB                 = 40
	WEAPON_SPRAYCAN             = 41
	WEAPON_FIREEXTINGUISHER     = 42
	WEAPON_CAMERA               = 43
	WEAPON_NIGHT_VISION_GOGGLES = 44
	WEAPON_THERMAL_GOGGLES      = 45
	WEAPON_PARACHUTE            = 46
)

// The other causes of damage and death, and the two icons that only the kill list has.
//
//knight:const weapons
const (
	REASON_VEHICLE           = 49
	REASON_HELICOPTER_BLADES = 50
	REASON_EXPLOSION         = 51
	REASON_DROWN             = 53
	REASON_COLLISION         = 54
	REASON_SPLAT             = 54
	REASON_CONNECT           = 200
	REASON_DISCONNECT        = 201
	REASON_SUICIDE           = 255
	WEAPON_VEHICLE           = 49
	WEAPON_DROWN             = 53
	WEAPON_COLLISION         = 54
	WEAPON_SPLAT             = 54
)

// The slots, each of which holds one weapon.
//
//knight:const weapons
const (
	WEAPON_SLOT_UNKNOWN       = -1
	WEAPON_SLOT_UNARMED       = 0
	WEAPON_SLOT_MELEE         = 1
	WEAPON_SLOT_PISTOL        = 2
	WEAPON_SLOT_SHOTGUN       = 3
	WEAPON_SLOT_MACHINE_GUN   = 4
	WEAPON_SLOT_ASSAULT_RIFLE = 5
	WEAPON_SLOT_LONG_RIFLE    = 6
	WEAPON_SLOT_ARTILLERY     = 7
	WEAPON_SLOT_EXPLOSIVES    = 8
	WEAPON_SLOT_EQUIPMENT     = 9
	WEAPON_SLOT_GIFT          = 10
	WEAPON_SLOT_GADGET        = 11
	WEAPON_SLOT_DETONATOR     = 12
	MAX_WEAPON_SLOTS          = 13
)

// The state of a weapon's clip, as `GetPlayerWeaponState` returns it.
//
//knight:const weapons
const (
	WEAPONSTATE_UNKNOWN      = -1
	WEAPONSTATE_NO_BULLETS   = 0
	WEAPONSTATE_LAST_BULLET  = 1
	WEAPONSTATE_MORE_BULLETS = 2
	WEAPONSTATE_RELOADING    = 3
)

// The classes of weapon in which a player has a skill.
//
//knight:const weapons
const (
	WEAPONSKILL_PISTOL          = 0
	WEAPONSKILL_PISTOL_SILENCED = 1
	WEAPONSKILL_DESERT_EAGLE    = 2
	WEAPONSKILL_SHOTGUN         = 3
	WEAPONSKILL_SAWNOFF_SHOTGUN = 4
	WEAPONSKILL_SPAS12_SHOTGUN  = 5
	WEAPONSKILL_MICRO_UZI       = 6
	WEAPONSKILL_MP5             = 7
	WEAPONSKILL_AK47            = 8
	WEAPONSKILL_M4              = 9
	WEAPONSKILL_SNIPERRIFLE     = 10
)

// The styles of unarmed combat.
//
//knight:const weapons
const (
	FIGHT_STYLE_NORMAL   = 4
	FIGHT_STYLE_BOXING   = 5
	FIGHT_STYLE_KUNGFU   = 6
	FIGHT_STYLE_KNEEHEAD = 7
	FIGHT_STYLE_GRABKICK = 15
	FIGHT_STYLE_ELBOW    = 16
)

// What a bullet hit.
//
//knight:const weapons
const (
	BULLET_HIT_TYPE_NONE          = 0
	BULLET_HIT_TYPE_PLAYER        = 1
	BULLET_HIT_TYPE_VEHICLE       = 2
	BULLET_HIT_TYPE_OBJECT        = 3
	BULLET_HIT_TYPE_PLAYER_OBJECT = 4
)

// Where a hit landed, as the damage events report it.
//
//knight:const weapons
const (
	BODY_PART_TORSO     = 3
	BODY_PART_GROIN     = 4
	BODY_PART_LEFT_ARM  = 5
	BODY_PART_RIGHT_ARM = 6
	BODY_PART_LEFT_LEG  = 7
	BODY_PART_RIGHT_LEG = 8
	BODY_PART_HEAD      = 9
)
