package world

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
)

// valueCase is a script with $N for its arguments, and the messages that it must cause.
type valueCase struct {
	script string
	// draws has a word for each argument; see [drawValue].
	draws string
	// layouts are separated by semicolons; see [layoutLine]. ?dl marks what only 0.3.DL gets, ?037 the opposite.
	layouts string
}

const (
	noCarrier    = " u16=65535 u16=65535"
	objectLayout = "44 u16=1 u32=980 f32=1 f32=2 f32=3 f32=0 f32=0 f32=0 f32=0 u8=0" + noCarrier
	menuRows     = " u32=1 u32=1 u32=1 u32=1 u32=1 u32=1 u32=1 u32=1 u32=1 u32=1 u32=1 u32=1 "
	noMods       = " u32=0 u32=0 u32=0 u16=0 u8=0 u32=-1 u32=-1"
)

// valueCases start with player 1 standing at the origin, with vehicle 1 in sight.
var valueCases = []valueCase{
	{"SendClientMessage(1, $0, $1)", "colour text", "93 u32:0 str32:1"},
	{"SendDeathMessage(0, 1, $0)", "22..34", "55 u16=0 u16=1 u8:0"},
	{"GameTextForPlayer(1, $0, $1, $2)", "text 1..99999 0..6", "73 u32:2 u32:1 str32:0"},
	{"SetPlayerPos(1, $0, $1, $2)", "f f f", "12 f32:0-2"},
	{"SetPlayerFacingAngle(1, $0)", "+f", "19 f32:0"},
	{"SetPlayerVelocity(1, $0, $1, $2)", "f f f", "90 f32:0-2"},
	{"SetPlayerHealth(1, $0); SetPlayerArmour(1, $1)", "+f +f", "14 f32:0; 66 f32:1"},
	{"SetPlayerColor(1, $0)", "colour", "72 u16=1 u32:0"},
	{"SetPlayerTeam(1, $0)", "0..254", "69 u16=1 u8:0"},
	{"SetPlayerSkin(1, $0)", "75..311", "?037 153 u32=1 u32:0; ?dl 153 u16=1 u32:0 u32=0"},
	{"SetPlayerName(1, $0)", "text", "11 u16=1 str8:0 u8=1"},
	{"ResetPlayerWeapons(1); GivePlayerWeapon(1, $0, $1); SetPlayerAmmo(1, $0, $2); SetPlayerArmedWeapon(1, $0)",
		"22..38 1..9999 1..9999", "21; 22 u32:0-1; 145 u8:0 u16:2; 67 u32:0"},
	{"ResetPlayerMoney(1); GivePlayerMoney(1, $0)", "-9999999..9999999", "20; 18 u32:0"},
	{"SetPlayerWantedLevel(1, $0); SetPlayerDrunkLevel(1, $1)", "0..6 0..50000", "133 u8:0; 35 u32:1"},
	{"SetPlayerFightingStyle(1, $0); SetPlayerSkillLevel(1, $1, $2)", "4..7 0..10 0..999", "89 u16=1 u8:0; 34 u16=1 u32:1 u16:2"},
	{"SetPlayerTime(1, $0, $1); SetPlayerWeather(1, $2)", "0..23 0..59 0..255", "29 u8:0-1; 152 u8:2"},
	{"SetPlayerInterior(1, $0); TogglePlayerControllable(1, $1)", "0..255 0..1", "156 u8:0; 15 u8:1"},
	{"SetPlayerWorldBounds(1, $0, $1, $2, $3)", "f f f f", "17 f32:0-3"},
	{"PlayerPlaySound(1, $0, $1, $2, $3)", "1000..1190 f f f", "16 u32:0 f32:1-3"},
	{"CreateExplosion($0, $1, $2, $3, $4)", "f f f 0..13 +f", "79 f32:0-2 u32:3 f32:4"},
	{`ApplyAnimation(1, "PED", $0, $1, $2, $3, $4, $5, $6, 1); ClearAnimations(1, 1)`,
		"text +f 0..1 0..1 0..1 0..1 0..99999", "86 u16=1 str8=PED str8:0 f32:1 bit:2-5 u32:6; 87 u16=1"},
	{"SetPlayerCameraPos(1, $0, $1, $2); SetPlayerCameraLookAt(1, $3, $4, $5, $6)", "f f f f f f 1..2", "157 f32:0-2; 158 f32:3-5 u8:6"},
	{"InterpolateCameraPos(1, $0, $1, $2, $3, $4, $5, $6, $7)", "f f f f f f 1..99999 1..2", "82 bit=1 f32:0-5 u32:6 u8:7"},
	{"SetSpawnInfo(1, $0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)", "0..254 75..311 f f f +f 22..24 1..999 25..27 1..999 30..31 1..999",
		"69 u16=1 u8:0; ?037 68 u8:0 u32:1 u8=0 f32:2-5 u32:6 u32:8 u32:10 u32:7 u32:9 u32:11;" +
			"?dl 68 u8:0 u32:1 u32=0 u8=0 f32:2-5 u32:6 u32:8 u32:10 u32:7 u32:9 u32:11"},
	{"ShowPlayerDialog(1, $0, $1, $2, $3, $4, $5)", "0..32000 0..3 text text text text", "61 u16:0 u8:1 str8:2 str8:4-5 huff:3"},
	{`t = TextDrawCreate($0, $1, $2); TextDrawLetterSize(t, $3, $4); TextDrawTextSize(t, $5, $6); TextDrawAlignment(t, 3);
		TextDrawColour(t, $7); TextDrawUseBox(t, 1); TextDrawBoxColour(t, $8); TextDrawSetShadow(t, $9); TextDrawSetOutline(t, $10);
		TextDrawBackgroundColour(t, $11); TextDrawFont(t, $12); TextDrawSetProportional(t, 0); TextDrawSetSelectable(t, $13);
		TextDrawShowForPlayer(1, t); TextDrawSetString(t, $14); SelectTextDraw(1, $15); TextDrawDestroy(t)`,
		"f f text f f f f colour colour 0..9 0..9 colour 0..3 0..1 text colour",
		"134 u16=0 u8=5 f32:3-4 abgr:7 f32:5-6 abgr:8 u8:9-10 abgr:11 u8:12-13 f32:0-1 u16=0 f32=0 f32=0 f32=0 f32=1 u16=-1 u16=-1 str16:2;" +
			"105 u16=0 str16:14; 83 bit=1 u32:15; 135 u16=0"},
	{"m = CreateMenu($0, 2, $1, $2, $3, $4); AddMenuItem(m, 0, $5); AddMenuItem(m, 1, $6); ShowMenuForPlayer(m, 1)", "text +f +f +f +f text text",
		"76 u8=1 u32=1 fix32:0 f32:1-4 u32=1" + menuRows + "fix32= u8=1 fix32:5 fix32= u8=1 fix32:6; 77 u8=1"},
	{"Create3DTextLabel($0, $1, $2, $3, $4, $5, 0, $6)", "text colour f f f +f 0..1", "36 u16=0 u32:1 f32:2-5 u8:6" + noCarrier + " huff:0"},
	{"CreatePickup($0, $1, $2, $3, $4, 0)", "1210..1279 1..3 f f f", "95 u32=0 u32:0-1 f32:2-4"},
	{"CreateActor($0, $1, $2, $3, $4)", "75..311 f f f +f",
		"?037 171 u16=0 u32:0 f32:1-4 f32=100 u8=1; ?dl 171 u16=0 u32:0 u32=0 f32:1-4 f32=100 u8=1"},
	{"z = GangZoneCreate($0, $1, $2, $3); GangZoneShowForPlayer(1, z, $4); GangZoneFlashForPlayer(1, z, $5)",
		"-3000..-1 -3000..-1 0..3000 0..3000 colour colour", "108 u16=0 f32:0-3 abgr:4; 121 u16=0 abgr:5"},
	{"SetPlayerCheckpoint(1, $0, $1, $2, $3)", "f f f +f", "107 f32:0-3"},
	{"SetPlayerRaceCheckpoint(1, $0, $1, $2, $3, $4, $5, $6, $7)", "0..8 f f f f f f +f", "38 u8:0 f32:1-7"},
	{"SetPlayerMapIcon(1, $0, $1, $2, $3, $4, $5, $6); RemovePlayerMapIcon(1, $0)", "0..99 f f f 5..55 colour 0..3", "56 u8:0 f32:1-3 u8:4 u32:5 u8:6; 144 u8:0"},
	{"RemoveBuildingForPlayer(1, $0, $1, $2, $3, $4)", "615..18000 f f f +f", "43 u32:0 f32:1-4"},
	{"MoveObject(CreateObject($0, $1, $2, $3, $4, $5, $6, $7), $8, $9, $10, 0.125, $11, $12, $13)", "615..18000 f f f f f f +f f f f f f f",
		"44 u16=1 u32:0 f32:1-7 u8=0" + noCarrier + " u8=0; 99 u16=1 f32:1-3 f32:8-10 f32=0.125 f32:11-13"},
	{"SetObjectMaterial(CreateObject(980, 1, 2, 3, 0, 0, 0), $0, $1, $2, $3, $4)", "0..15 615..18000 text text colour",
		objectLayout + " u8=0;" + objectLayout + " u8=1 u8=1 u8:0 u16:1 str8:2-3 argb>abgr:4"},
	{"SetObjectMaterialText(CreateObject(980, 1, 2, 3, 0, 0, 0), $0, $1, 120, $2, $3, $4, $5, $6, $7)", "text 0..15 text 1..255 0..1 colour colour 0..2",
		objectLayout + " u8=0;" + objectLayout + " u8=1 u8=2 u8:1 u8=120 str8:2 u8:3-4 u32:5-6 u8:7 huff:0"},
	{"SetPlayerAttachedObject(1, $0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)", "0..9 615..18000 1..18 f f f f f f +f +f +f colour colour",
		"113 u16=1 u32:0 bit=1 u32:1-2 f32:3-11 argb>abgr:12-13"},
	{"SetVehicleNumberPlate(CreateVehicle($0, $1, $2, $3, $4, $5, $6, -1, $7), $8)", "450..530 f f f +f 0..255 0..255 0..1 text",
		"164 u16=2 u32:0 f32:1-4 u8:5-6 f32=1000 u8=0 u32=0 u32=0 u8=0 u8=0 u8:7" + noMods + "; 123 u16=2 str8:8"},
	{"AddVehicleComponent(1, $0); ChangeVehicleColours(1, $1, $2); ChangeVehiclePaintjob(1, $3)", "1073..1085 0..255 0..255 0..2",
		"96 u16=65535 u32=2 u32=1 u32:0 u32=0; 96 u16=65535 u32=3 u32=1 u32:1-2; 96 u16=65535 u32=1 u32=1 u32:3 u32=0"},
	{"SetVehicleHealth(1, $0); UpdateVehicleDamageStatus(1, $1, $2, $3, $4)", "300..999 1..99999999 0..99999999 0..255 0..15",
		"147 u16=1 f32:0; 106 u16=1 u32:1-2 u8:3-4"},
	{"SetVehicleParamsEx(1, $0, $1, $2, $3, $4, $5, $6)", "0..1 -1..1 -1..0 -1..1 -1..1 -1..1 -1..1", "24 u16=1 u8:0-6 u8=-1 u32=-1 u32=-1"},
	{"PutPlayerInVehicle(1, 1, $0)", "0..1", "70 u16=1 u8:0"},
}

// drawValue returns a float f within 90 of zero, a positive one +f, a colour,
// a text, or an integer of a range such as 1..9.
func drawValue(r *rand.Rand, kind string) any {
	switch kind {
	case "f":
		return float64(r.Float32()*180 - 90)
	case "+f":
		return float64(r.Float32()*89 + 1)
	case "colour":
		return r.Uint32()
	case "text":
		const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
		text := make([]byte, 4+r.IntN(16))
		for i := range text {
			text[i] = letters[r.IntN(len(letters))]
		}
		return string(text)
	}
	from, to, _ := strings.Cut(kind, "..")
	low, _ := strconv.Atoi(from)
	high, _ := strconv.Atoi(to)
	return low + r.IntN(high-low+1)
}

// draw returns the script with values in it, and the messages for one version of the client.
func (c valueCase) draw(r *rand.Rand, dl bool) (script string, want []string) {
	var args []any
	for _, kind := range strings.Fields(c.draws) {
		args = append(args, drawValue(r, kind))
	}
	script = c.script
	for i := len(args) - 1; i >= 0; i-- {
		source, _ := json.Marshal(args[i])
		script = strings.ReplaceAll(script, fmt.Sprint("$", i), string(source))
	}
	for layout := range strings.SplitSeq(c.layouts, ";") {
		layout = strings.TrimPrefix(strings.TrimSpace(layout), map[bool]string{false: "?037", true: "?dl"}[dl])
		if !strings.HasPrefix(layout, "?") {
			want = append(want, layoutLine(layout, args))
		}
	}
	return script, want
}

func TestReplayHoldsForOtherValues(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		r, dl := rand.New(rand.NewPCG(seed, 0)), seed%2 == 1
		for _, c := range valueCases {
			h := harness.New(t, "CreateVehicle(562, 5, 0, 0, 0, 1, 1, -1)")
			h.Join("Other")
			bot := h.JoinAs(client.Options{Name: "Ann", DL: dl})
			h.Do(bot.Spawn(0))
			bot.StandAt(geom.Vec3{})
			bot.Forget()

			script, want := c.draw(r, dl)
			h.Expect(script+"; 0", "0")
			if strings.Contains(script, "Create") {
				bot.StandAt(geom.Vec3{})
			}
			got := transcript{}
			for _, f := range bot.Frames() {
				got.add(0, f)
			}
			if got, want := strings.Join(got["rpc 0"], "\n"), strings.Join(want, "\n"); got != want {
				t.Errorf("seed %d: %s\ngot\n%s\nwant\n%s", seed, script, got, want)
			}
		}
	}
}
