package protocol

// The most bytes of text that a field carries, counted in the client's code
// page. Encoding cuts longer text, and decoding refuses it.
const (
	MaxName         = 24
	MaxChat         = 255 // as a player types it: 128 on a PC, and any length on Android
	MaxCommand      = 1024
	MaxChatLine     = 144 // as the server sends it, also in a bubble
	MaxDialogTitle  = 64
	MaxDialogBody   = 4096
	MaxGameText     = 255
	MaxTextDraw     = 799
	MaxLabel        = 4096
	MaxMaterialText = 2048
	MaxMenuText     = fixedTextSize - 1 // shop names too
	MaxNumberPlate  = 32
	MaxShortText    = 255 // every other text
)

// The most entries of a list. Encoding and decoding treat more as with text.
const (
	MaxPlayers     = 1000
	MaxMaterials   = 16
	MaxMenuRows    = 12
	MaxWeaponSlots = 13
)
