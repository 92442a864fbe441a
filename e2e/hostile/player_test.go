package hostile

import (
	"bytes"
	"reflect"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// chatCommands are by the gamemode's folder. A text may follow each.
var chatCommands = map[string][]string{
	"testdata":   {"/ask", "/ask", "/edit", "/select", "/wear", "/wear", "/menu", "/click", "/check", "/watch"},
	"default":    {"/players", "/fix", "/kill"},
	"deathmatch": {"/scores"},
	"freeroam":   {"/car", "/car elegy", "/v nrg", "/tp", "/tp strip", "/goto Witness", "/goto Ann", "/weapons", "/skin", "/fix"},
	"inventory":  {"/bag", "/use burger", "/buy vest ", "/buy burger 9", "/give Witness burger "},
	"roleplay":   {"/car", "/car", "/pay Witness 1", "/pay "},
}

// hostilePlayer starts from messages that fit the player's situation, since random ones fail the first check.
type hostilePlayer struct {
	rig   *rig
	name  string
	bot   *harness.Bot
	codec protocol.Codec
	// Where the player claims to be. The server may think otherwise.
	vehicle, trailer uint16
	seat             uint8
}

func (p *hostilePlayer) move() {
	d := p.rig.dice
	if p.bot == nil || p.bot.Err() != nil {
		p.rig.Settle()
		p.bot = p.rig.enter(client.Options{Name: p.name, DL: d.oneIn(2), ClientMod: true})
		p.vehicle = 0
		p.sendRPC(wire.RPC, nil, wire.Append(nil, wire.NoMod, &wire.Hello{Name: "mod"}))
	}
	p.bot.Forget()
	view := p.bot.View()
	switch roll := d.below(200); {
	case roll < 70:
		p.send(p.pose())
	case roll < 110:
		p.send(p.sideSync(view))
	case roll < 122:
		p.changeSeat(view)
	case roll < 140:
		p.send(p.vehicleReport(view))
	case roll < 160:
		p.talk(view)
	case roll < 178:
		p.send(p.report(view))
	case roll < 182:
		p.dieAndRespawn(view)
	case roll < 189:
		p.sendCustom()
	case roll < 199:
		p.sendModFrame()
	case d.oneIn(3):
		p.bot.Close()
		p.rig.Until("the player to leave", func() bool { return p.bot.Err() != nil })
	case d.oneIn(4):
		p.rig.Reload()
	}
}

func (p *hostilePlayer) mutateFields(message any) {
	for range pick(p.rig.dice, 0, 0, 1, 1, 1, 2, 3) {
		p.rig.dice.mutate(reflect.ValueOf(message))
	}
}

// send mutates a message's fields, at times its bytes too, and frames it well.
func (p *hostilePlayer) send(m protocol.Message) {
	p.mutateFields(m)
	frame, err := p.codec.Parse(p.codec.Encode(m, protocol.Dialect{}))
	harness.Must(p.rig.t, err)
	payload, bits := bytes.Clone(frame.Payload), frame.Bits
	if p.rig.dice.oneIn(10) {
		payload, bits = p.rig.dice.mangle(payload, bits)
	}
	p.rig.remember(sentMessage{p.bot.ID(), m, payload})
	wrap := protocol.AppendPacket
	if frame.Kind.RPC {
		wrap = protocol.AppendRPC
	}
	_ = p.bot.SendRaw(wrap(nil, frame.Kind.ID, payload, bits)) // the player may have been kicked
}

func (p *hostilePlayer) sendRPC(id uint8, meaning any, payload []byte) {
	bits := 8 * len(payload)
	if meaning != nil && p.rig.dice.oneIn(4) {
		payload, bits = p.rig.dice.mangle(payload, bits)
	}
	p.rig.remember(sentMessage{p.bot.ID(), meaning, payload})
	_ = p.bot.SendRaw(protocol.AppendRPC(nil, id, payload, bits))
}

func (p *hostilePlayer) spot() geom.Vec3 {
	return meetingPoint.Add(geom.Vec3{X: float32(p.rig.dice.below(8))})
}

func (p *hostilePlayer) someVehicle(view client.View) uint16 {
	if len(view.Vehicles) == 0 {
		return 1
	}
	return uint16(pick(p.rig.dice, view.Vehicles...).ID)
}

func (p *hostilePlayer) somePlayer() uint16 { return uint16(p.rig.dice.below(4)) }

func (p *hostilePlayer) pose() protocol.Message {
	d, upright, slow := p.rig.dice, geom.Quat{W: 1}, geom.Vec3{X: 0.1}
	weapon, keys := pick[uint8](d, 0, 24, 31, 40, 43, 44, 45), pick[uint16](d, 0, 4, 128, 132)
	switch {
	case p.vehicle == 0:
		return &protocol.OnFootSync{Keys: keys, Pos: p.spot(), Rot: upright, Health: 100, Weapon: weapon, Velocity: slow, SurfID: pick[uint16](d, 0, 1, 2001, 2002)}
	case p.seat == 0:
		return &protocol.DriverSync{Vehicle: p.vehicle, Keys: keys, Pos: p.spot(), Rot: upright, Velocity: slow, VehicleHealth: 1000, Health: 100, Weapon: weapon, Trailer: p.trailer}
	}
	return &protocol.PassengerSync{Vehicle: p.vehicle, Seat: p.seat, Keys: keys, Pos: p.spot(), Health: 100, Weapon: weapon}
}

func (p *hostilePlayer) sideSync(view client.View) protocol.Message {
	d := p.rig.dice
	switch d.below(9) {
	case 0, 1:
		return &protocol.AimSync{CameraMode: 53, Front: geom.Vec3{Y: 1}, CameraPos: p.spot()}
	case 2, 3:
		return &protocol.BulletSync{HitKind: uint8(d.below(5)), HitID: p.somePlayer(), Origin: p.spot(), HitPos: p.spot(), Weapon: 24}
	case 4, 5:
		m := &protocol.UnoccupiedSync{Vehicle: p.someVehicle(view), Right: geom.Vec3{X: 1}, Forward: geom.Vec3{Y: 1}, Pos: p.spot(), VehicleHealth: 1000}
		if p.vehicle != 0 && p.seat > 0 {
			m.Vehicle, m.Seat = p.vehicle, p.seat
		}
		return m
	case 6, 7:
		return &protocol.TrailerSync{Trailer: p.trailer, Pos: p.spot(), Rot: geom.Quat{W: 1}}
	}
	return pick[protocol.Message](d, &protocol.SpectatorSync{Pos: p.spot()}, &protocol.StatsUpdate{Money: 5000},
		&protocol.WeaponsUpdate{TargetPlayer: p.somePlayer(), Slots: []protocol.WeaponSlot{{Slot: 2, Weapon: 24, Ammo: 7}}})
}

func (p *hostilePlayer) changeSeat(view client.View) {
	d := p.rig.dice
	if p.vehicle != 0 && d.oneIn(2) {
		p.send(&protocol.ExitVehicle{Vehicle: p.vehicle})
		p.vehicle = 0
		return
	}
	p.vehicle, p.seat, p.trailer = p.someVehicle(view), pick[uint8](d, 0, 0, 0, 1, 1, 2), uint16(d.below(2))*p.someVehicle(view)
	p.send(&protocol.EnterVehicle{Vehicle: p.vehicle, Passenger: p.seat > 0})
}

func (p *hostilePlayer) vehicleReport(view client.View) protocol.Message {
	d := p.rig.dice
	switch d.below(10) {
	case 0:
		return &protocol.VehicleDestroyed{Vehicle: p.someVehicle(view)}
	case 1, 2:
		return &protocol.VehicleDamage{Vehicle: p.vehicle, Panels: d.bits32(), Doors: d.bits32(), Tyres: 1}
	case 3, 4, 5:
		return &protocol.VehicleEvent{Vehicle: p.vehicle, Event: 2, A: uint32(1000 + d.below(194))}
	}
	return &protocol.VehicleEvent{Vehicle: p.vehicle, Event: pick[uint32](d, 1, 3, 4), A: uint32(d.below(5)), B: uint32(d.below(2))}
}

func (p *hostilePlayer) talk(view client.View) {
	d := p.rig.dice
	switch dialog := view.Dialog; {
	case dialog != nil && d.oneIn(2):
		p.send(&protocol.DialogResponse{Dialog: int16(dialog.ID), Button: 1, Item: int16(min(d.below(3), len(dialog.Rows())-1)), Text: d.text()})
	case d.oneIn(3):
		p.send(&protocol.Chat{Text: d.text()})
	case d.oneIn(12):
		p.send(&protocol.RconCommand{Text: "login " + d.text()})
	default:
		p.send(&protocol.Command{Text: pick(d, append([]string{"/help"}, p.rig.commands...)...)})
	}
}

func (p *hostilePlayer) report(view client.View) protocol.Message {
	d, worn := p.rig.dice, protocol.Attachment{Model: 1337, Bone: 1, Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}
	return pick[protocol.Message](d,
		&protocol.Damage{Taken: d.oneIn(2), Player: p.somePlayer(), Amount: 10, Weapon: 24, BodyPart: 3},
		&protocol.DamageActor{Amount: 10, Weapon: 24, BodyPart: 3},
		&protocol.EditedAttachedObject{Saved: 1, Attachment: worn},
		&protocol.EditedObject{Object: 1, Response: 2, Pos: p.spot()},
		&protocol.SelectedObject{Type: 1, Object: 1, Model: 1337, Pos: p.spot()},
		&protocol.CameraTarget{Object: 1, Vehicle: p.someVehicle(view), Player: p.somePlayer()},
		&protocol.ClickPlayer{Player: p.somePlayer()}, &protocol.ClickMap{Pos: p.spot()}, &protocol.ClickTextDraw{},
		&protocol.ClientCheckResponse{Type: 5, Address: 0x400000}, &protocol.InteriorChanged{}, &protocol.PickedUpPickup{},
		&protocol.MenuSelect{}, &protocol.MenuQuit{}, &protocol.RequestScores{},
		&protocol.RequestClass{}, &protocol.RequestSpawn{}, &protocol.Spawn{},
	)
}

func (p *hostilePlayer) dieAndRespawn(view client.View) {
	d := p.rig.dice
	if view.Self.Spectating {
		p.send(&protocol.Command{Text: "/watch"})
	} else if d.oneIn(20) {
		p.send(pick[protocol.Message](d, &protocol.ClientJoin{Name: "Again"}, &protocol.NPCJoin{Name: "Again"}))
	}
	p.send(&protocol.Death{Reason: 24, Killer: p.somePlayer()})
	if d.oneIn(3) {
		p.send(&protocol.RequestClass{Class: int32(d.below(4))})
		p.send(&protocol.RequestSpawn{})
	}
	p.vehicle = 0
	if !d.oneIn(8) {
		p.send(&protocol.Spawn{})
	}
}

// sendCustom knows the ids and layouts of the bundled gamemodes.
func (p *hostilePlayer) sendCustom() {
	d := p.rig.dice
	text := d.text()
	counted := string([]byte{byte(len(text)), byte(len(text) >> 8)}) + text
	packet := pick(d, "\xc8"+counted, "\xd3\x00", "\xd4\x00\x00\x00\x01"+counted, "\xe6AA"+text, "\xe6\xff\x05", string([]byte{byte(d.below(256))})+text)
	p.sendRPC(packet[0], struct{ RPC byte }{packet[0]}, []byte(packet[1:]))
}

func (p *hostilePlayer) sendModFrame() {
	d := p.rig.dice
	id, data, why := uint32(d.below(4)), []byte{0, 1}, wire.Error{Code: "no"}
	f := pick[wire.Frame](d,
		&wire.Call{ID: id, Name: "buy", Payload: data}, &wire.Result{ID: id}, &wire.Failure{ID: id, Why: why},
		&wire.Offer{ID: id, Name: "buy", Size: 4}, &wire.Data{ID: id, Offset: 2 * uint32(d.below(2)), Bytes: data},
		&wire.Credit{ID: id, Limit: 3000}, &wire.Withdraw{ID: id, Why: why}, &wire.Decline{ID: id, Why: why},
		&wire.StreamWatch{Types: []string{"buy"}}, &wire.StreamStart{ID: uint16(id), Type: "buy", State: data},
		&wire.StreamData{Handle: id, Sequence: uint32(d.below(256)), State: data},
		&wire.StreamStep{Handle: id, Action: uint8(d.below(5)), Player: p.somePlayer()},
		&wire.SecureOpen{Message: make([]byte, 32)}, &wire.SecureProof{Message: data}, &wire.Sealed{Ciphertext: make([]byte, 24)},
		&wire.Hello{Name: "mod", Definitions: []wire.Definition{{ID: 210, Name: "Bag"}}}, &wire.Hello{Name: "mod"}, &wire.Goodbye{},
	)
	slot := uint8(d.below(8) / 7)
	if f.Op() == wire.OpHello {
		slot = wire.NoMod
	}
	p.mutateFields(f)
	p.sendRPC(wire.RPC, f, wire.Append(nil, slot, f))
}
