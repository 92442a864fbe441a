package hostile

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"knight/internal/dev/harness"
	"knight/internal/dev/testfile"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/rpc"
)

// oracle says what a game client must never be sent. It shares only the
// layouts with the server: its rules and its tables are its own.
type oracle struct {
	self    uint16
	dialect protocol.Dialect
	codec   protocol.Codec
	models  map[int32]vehicleModel
	heard   map[protocol.Kind]int

	online map[uint16]bool
	// Sync is not in order with RPCs, so it may name whatever the client has ever been told of.
	players, objects map[uint16]bool
	vehicles         map[uint16]int32 // their models

	// seats has the last player to report from each seat, until they report from elsewhere.
	seats map[[2]uint16]seatHolder

	broken []string // the rules that the current message breaks
}

type seatHolder struct {
	player uint16
	// takeovers counts how often in a row the seat was taken from one who had not left it.
	takeovers int
}

type vehicleModel struct {
	Seats      uint8 // for passengers
	Components []uint32
}

func newOracle(t *testing.T, self int, dl bool) *oracle {
	o := &oracle{
		self: uint16(self), dialect: protocol.Dialect{DL: dl}, heard: map[protocol.Kind]int{},
		online: map[uint16]bool{uint16(self): true}, players: map[uint16]bool{}, objects: map[uint16]bool{}, vehicles: map[uint16]int32{},
		seats: map[[2]uint16]seatHolder{},
	}
	harness.Must(t, json.Unmarshal([]byte(testfile.Read(t, "testdata/vehicles.json")), &o.models))
	return o
}

func (o *oracle) judge(frames []protocol.Frame) (faults []string) {
	for _, frame := range frames {
		o.heard[frame.Kind]++
		m := protocol.FromServer(frame.Kind)
		if m == nil {
			if !frame.Kind.RPC || (!rpc.IsFree(int(frame.Kind.ID)) && frame.Kind.ID != 254) {
				faults = append(faults, fmt.Sprint("the witness got the unknown ", frame.Kind))
			}
			continue
		}
		if err := o.codec.Decode(m, frame, o.dialect); err != nil {
			faults = append(faults, fmt.Sprintf("the witness got a %T of %x: %v", m, frame.Payload, err))
			continue
		}
		o.broken = nil
		o.judgeFields("", reflect.ValueOf(m).Elem())
		o.judgeSync(m)
		o.judgeEntities(m)
		o.judgeText(m)
		if o.broken != nil {
			faults = append(faults, fmt.Sprintf("the witness got a bad %s: %s", strings.Join(o.broken, ", "), show(m)))
		}
	}
	return faults
}

func (o *oracle) need(rule string, holds bool) {
	if !holds {
		o.broken = append(o.broken, rule)
	}
}

// judgeFields has the rules that a field's name implies, in any message.
func (o *oracle) judgeFields(name string, v reflect.Value) {
	switch value := v.Interface().(type) {
	case float32:
		o.need("float", finite(value))
	case string:
		o.need("text with a zero", !strings.Contains(value, "\x00"))
	case geom.Quat:
		o.need("rotation", math.Abs(vectorLength(value.W, value.X, value.Y, value.Z)-1) < 0.001)
	case geom.Vec3:
		switch name {
		case "Pos", "CameraPos":
			o.need("position", within(20000, value.X, value.Y) && value.Z >= -1000 && value.Z <= 200000)
		case "Velocity":
			o.need("velocity", vectorLength(value.X, value.Y, value.Z) <= 100.01)
		case "TurnVelocity":
			o.need("turn speed", within(1, value.X, value.Y, value.Z))
		}
	}
	switch {
	case name == "Weapon":
		o.need("weapon", v.Uint() <= 18 || (v.Uint() >= 22 && v.Uint() <= 46))
	case name == "Skin":
		o.need("skin", v.Int() >= 0 && v.Int() <= 311 && v.Int() != 74)
	case name == "LeftRight" || name == "UpDown":
		o.need("stick", v.Int() >= -128 && v.Int() <= 128)
	case name == "Player" || name == "Killer" || name == "Victim":
		o.need("player id", v.Uint() < 1000 || v.Uint() == 0xFFFF)
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			o.judgeFields(field.Name, value)
		}
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			o.judgeFields("", v.Index(i))
		}
	}
}

func (o *oracle) judgeSync(message protocol.Message) {
	const fire, aim = 4, 128
	switch m := message.(type) {
	case *protocol.RelayedOnFootSync:
		o.need("sender", o.players[m.Player])
		o.sit(m.Player, 0, 0)
		o.need("fire key with goggles", m.Keys&fire == 0 || (m.Weapon != 44 && m.Weapon != 45))
		o.need("aim key with a detonator", m.Keys&aim == 0 || m.Weapon != 40)
		o.need("animation", m.Animation <= 1812)
		o.need("special action", m.SpecialAction <= 8 || slices.Contains([]uint8{10, 11, 12, 13, 20, 21, 22, 23, 24, 25, 68}, m.SpecialAction))
		offset := m.SurfOffset
		if m.SurfID >= 2000 {
			o.need("object to surf on", o.objects[m.SurfID-2000] && within(20000, offset.X, offset.Y, offset.Z))
		} else if m.SurfID > 0 {
			o.need("surf offset", within(50, offset.X, offset.Y, offset.Z))
		}
	case *protocol.RelayedDriverSync:
		o.need("sender", o.players[m.Player])
		o.needVehicle(m.Vehicle)
		o.sit(m.Player, m.Vehicle, 0)
		o.need("trailer", m.Trailer < 2000 && m.Trailer != m.Vehicle)
		o.need("train speed or lean", finite(math.Float32frombits(m.Special)))
	case *protocol.RelayedPassengerSync:
		o.need("sender", o.players[m.Player])
		model, known := o.needVehicle(m.Vehicle)
		o.sit(m.Player, m.Vehicle, m.Seat)
		o.need("seat", m.Seat >= 1 && (!known || m.Seat <= model.Seats))
		o.need("fire key with a camera", m.Keys&fire == 0 || m.Weapon != 43)
	case *protocol.RelayedAimSync:
		o.need("sender", o.players[m.Player])
		o.need("camera mode", slices.Contains([]uint8{3, 4, 7, 8, 14, 15, 16, 18, 22, 29, 46, 47, 51, 53, 55, 56, 57, 58, 59, 62, 63, 64}, m.CameraMode))
		length := vectorLength(m.Front.X, m.Front.Y, m.Front.Z)
		o.need("camera direction", length > 0 && length*length < 1.5001)
	case *protocol.RelayedBulletSync:
		o.need("sender", o.players[m.Player])
		o.judgeShot(m)
	case *protocol.RelayedUnoccupiedSync:
		o.need("sender", o.players[m.Player])
		model, known := o.needVehicle(m.Vehicle)
		o.need("seat", !known || m.Seat <= model.Seats)
		r, f := m.Right, m.Forward
		o.need("matrix", within(0.001, float32(vectorLength(r.X, r.Y, r.Z)-1), float32(vectorLength(f.X, f.Y, f.Z)-1), r.X*f.X+r.Y*f.Y+r.Z*f.Z))
		o.need("vehicle health", m.VehicleHealth >= 0 && m.VehicleHealth <= 65535)
	case *protocol.RelayedTrailerSync:
		o.need("sender", o.players[m.Player])
		o.needVehicle(m.Trailer)
	}
}

// sit finds two players who keep taking one driver's seat from each other. A single change may be a carjacking.
func (o *oracle) sit(player, vehicle uint16, seat uint8) {
	place := [2]uint16{vehicle, uint16(seat)}
	maps.DeleteFunc(o.seats, func(other [2]uint16, h seatHolder) bool { return h.player == player && other != place })
	if vehicle == 0 || seat != 0 {
		return
	}
	holder, held := o.seats[place]
	if held && holder.player != player {
		holder.takeovers++
	}
	o.seats[place] = seatHolder{player, holder.takeovers}
	o.need("seat, which two players share", holder.takeovers < 4)
}

func (o *oracle) judgeShot(m *protocol.RelayedBulletSync) {
	o.need("firearm", (m.Weapon >= 22 && m.Weapon <= 34) || m.Weapon == 38)
	o.need("origin", within(20000, m.Origin.X, m.Origin.Y, m.Origin.Z))
	o.need("hit position", within(20000, m.HitPos.X, m.HitPos.Y) && within(200000, m.HitPos.Z))
	reach := float32(1000)
	switch m.HitKind {
	case 0:
		reach = 20000
	case 1:
		o.need("player hit", m.HitID != m.Player && (m.HitID == o.self || o.players[m.HitID]))
	case 2:
		o.needVehicle(m.HitID)
	case 3, 4:
		o.need("object hit", m.HitID >= 1 && m.HitID < 2000)
	default:
		o.need("kind of hit", false)
	}
	o.need("offset", within(reach, m.Offset.X, m.Offset.Y, m.Offset.Z))
}

// needVehicle allows one that is out of the witness's sight, which a client ignores.
func (o *oracle) needVehicle(id uint16) (vehicleModel, bool) {
	o.need("vehicle id", id >= 1 && id < 2000)
	model, known := o.vehicles[id]
	return o.models[model], known
}

func (o *oracle) judgeEntities(message protocol.Message) {
	switch m := message.(type) {
	case *protocol.ServerJoin:
		o.need("second join", !o.online[m.Player])
		o.online[m.Player], o.players[m.Player] = true, true
	case *protocol.ServerQuit:
		o.need("player", o.online[m.Player] && m.Player != o.self)
		delete(o.online, m.Player)
		o.sit(m.Player, 0, 0)
	case *protocol.WorldPlayerAdd:
		o.need("player", o.online[m.Player] && m.Player != o.self)
	case *protocol.WorldPlayerRemove:
		o.sit(m.Player, 0, 0)
	case *protocol.WorldPlayerDeath:
		o.sit(m.Player, 0, 0)
	case *protocol.DeathMessage:
		o.need("player", o.online[m.Victim] && (o.online[m.Killer] || m.Killer == 0xFFFF))
		o.need("cause of death", m.Reason <= 54 || m.Reason == 200 || m.Reason == 201 || m.Reason == 255) // 200 and 201 are the icons of joining and leaving
	case *protocol.CreateObject:
		o.objects[m.Object] = m.Object == 1 // the only global object of every_feature.js
	case *protocol.SetAttachedObject:
		o.need("attachment", m.Slot < 10 && (!m.Create || (m.Bone >= 1 && m.Bone <= 18 && m.Model == 1337)))
	case *protocol.WorldVehicleAdd:
		o.judgeVehicle(m)
	case *protocol.PlayerEnterVehicle:
		o.needVehicle(m.Vehicle)
	case *protocol.PlayerExitVehicle:
		o.needVehicle(m.Vehicle)
	case *protocol.SetVehicleDamage:
		o.needVehicle(m.Vehicle)
	case *protocol.AttachTrailer:
		o.needVehicle(m.Vehicle)
		o.needVehicle(m.Trailer)
		o.need("trailer", m.Trailer != m.Vehicle)
	case *protocol.PlayerVehicleEvent:
		model, known := o.needVehicle(m.Vehicle)
		o.need("vehicle event", m.Event >= 1 && m.Event <= 4)
		o.need("paintjob", m.Event != 1 || m.A <= 3)
		o.need("component", m.Event != 2 || !known || slices.Contains(model.Components, m.A))
		o.need("colour", m.Event != 3 || (m.A <= 255 && m.B <= 255))
	}
}

func (o *oracle) judgeVehicle(m *protocol.WorldVehicleAdd) {
	o.vehicles[m.Vehicle] = m.Model
	if m.Model == 537 { // the client adds the carriages
		for i := range uint16(3) {
			o.vehicles[m.Vehicle+1+i] = 569
		}
	}
	_, listed := o.models[m.Model]
	o.need("model (or one that testdata/vehicles.json lacks)", listed)
	model, _ := o.needVehicle(m.Vehicle)
	for _, mod := range m.Mods {
		o.need("component", mod == 0 || slices.Contains(model.Components, 999+uint32(mod)))
	}
	o.need("paintjob", m.Paintjob <= 4)
	o.need("colour", m.Respray1 >= -1 && m.Respray1 <= 255 && m.Respray2 >= -1 && m.Respray2 <= 255)
	o.need("vehicle health", m.Health >= 0 && finite(m.Health))
}

var (
	namePattern = regexp.MustCompile(`^[0-9a-zA-Z\[\]()$@._=]{3,24}$`)
	chatCode    = regexp.MustCompile(`[%\x00-\x1f]|~[kK]`)
	colourCode  = regexp.MustCompile(`\{[0-9a-fA-F]{6}\}`)
	keyCode     = regexp.MustCompile(`~k~~GO_LEFT~`) // the only one that the players know
	gameCode    = regexp.MustCompile(keyCode.String() + `|~[nrgbwyplhsud<>]~`)
)

// judgeText counts characters, since the witness's code page has one byte for each.
func (o *oracle) judgeText(message protocol.Message) {
	short := func(text string, most int) { o.need("length", utf8.RuneCountInString(text) <= most) }
	chat := func(text string) {
		short(text, 144)
		o.need("chat line", !chatCode.MatchString(keyCode.ReplaceAllString(text, "_")))
	}
	game := func(text string) {
		o.need("game text", !strings.Contains(gameCode.ReplaceAllString(text, ""), "~"))
		for _, at := range gameCode.FindAllStringIndex(text, -1) {
			if strings.Contains("rgbwyplhs", text[at[0]+1:][:1]) {
				short(text[:at[1]], 256)
			}
		}
	}
	textDraw := func(text string) {
		game(text)
		short(text, 799)
		o.need("end of a textdraw", !strings.HasSuffix(text, " "))
	}
	switch m := message.(type) {
	case *protocol.ServerJoin:
		o.need("name", namePattern.MatchString(m.Name))
	case *protocol.SetPlayerName:
		o.need("name", namePattern.MatchString(m.Name))
	case *protocol.PlayerChat:
		chat(m.Text)
		o.need("speaker", o.online[m.Player])
		o.need("colour in a player's line", !colourCode.MatchString(m.Text))
	case *protocol.ClientMessage:
		chat(m.Text)
	case *protocol.ChatBubble:
		short(m.Text, 144)
	case *protocol.GameText:
		game(m.Text)
	case *protocol.ShowTextDraw:
		textDraw(m.Text)
	case *protocol.TextDrawSetString:
		textDraw(m.Text)
	case *protocol.Create3DTextLabel:
		o.need("empty label", m.Text != "")
	case *protocol.SetNumberPlate:
		short(m.Text, 32)
	case *protocol.ShowDialog:
		short(m.Title, 64)
		if first, _, _ := strings.Cut(m.Body, "\n"); m.Style == 2 {
			short(first, 130)
		}
	}
}

func finite(v float32) bool { return !math.IsNaN(float64(v)) && !math.IsInf(float64(v), 0) }

func within(limit float32, values ...float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return !(v >= -limit && v <= limit) })
}

func vectorLength(parts ...float32) (length float64) {
	for _, part := range parts {
		length = math.Hypot(length, float64(part))
	}
	return length
}
