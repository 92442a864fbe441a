package client

import (
	"errors"
	"fmt"

	"knight/internal/samp/gamedata"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func (b *Bot) vehicleInSight(id int) (*Vehicle, error) {
	v := b.scene.vehicles[uint16(id)]
	if v == nil || v.ID != id {
		return nil, fmt.Errorf("vehicle %d is not in the bot's sight", id)
	}
	return v, nil
}

// PushVehicle moves a vehicle in sight that nobody drives, and turns it north.
// As in the game, a train rolls there without the server being told.
func (b *Bot) PushVehicle(vehicle int, to Vec3) error {
	return b.play(func() error {
		v, err := b.vehicleInSight(vehicle)
		if err != nil {
			return err
		}
		v.Pos, v.Angle = to, 0
		if !gamedata.IsTrain(v.Model) && !gamedata.IsCarriage(v.Model) {
			b.sendAs(&protocol.UnoccupiedSync{
				Vehicle: uint16(vehicle), Right: geom.Vec3{X: 1}, Forward: geom.Vec3{Y: 1}, Pos: geom.Vec3(to), VehicleHealth: v.Health,
			}, protocol.Ordered)
		}
		return nil
	})
}

// ChoosePaintjob paints the vehicle that the bot drives, as in a mod shop.
// There, 255 takes a paintjob off.
func (b *Bot) ChoosePaintjob(paintjob uint8) error {
	return b.play(func() error {
		if b.body.Vehicle == 0 || b.body.Seat != 0 {
			return errors.New("the bot drives no vehicle")
		}
		b.send(&protocol.VehicleEvent{Vehicle: uint16(b.body.Vehicle), Event: protocol.EventPaintjob, A: uint32(paintjob)})
		return nil
	})
}
