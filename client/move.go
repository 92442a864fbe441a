package client

import (
	"errors"
	"fmt"
	"math"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// In metres a second.
const (
	runningSpeed = 7
	drivingSpeed = 30
)

// play is act for the character. Sync follows, in order with the RPCs around it.
func (b *Bot) play(do func() error) error {
	return b.try(func() error {
		if !b.body.Spawned {
			return ErrNotSpawned
		}
		if err := do(); err != nil {
			return err
		}
		if b.body.Spawned {
			b.sync(b.link.Now(), protocol.Ordered)
		}
		return nil
	})
}

func (b *Bot) mayMove(to Vec3, speed float32) error {
	switch sum := float64(to.X + to.Y + to.Z + speed); {
	case math.IsNaN(sum) || math.IsInf(sum, 0) || speed < 0:
		return errors.New("a position and a speed must be finite, and the speed not negative")
	case b.body.Frozen:
		return errors.New("the server has frozen the bot")
	case b.body.Seat != 0:
		return errors.New("a passenger goes where the driver does")
	}
	return nil
}

// Teleport puts the bot at pos at once, with the vehicle that it drives.
func (b *Bot) Teleport(pos Vec3) error {
	return b.play(func() error {
		err := b.mayMove(pos, 0)
		if err == nil {
			b.body.Pos, b.body.Moving = pos, false
		}
		return err
	})
}

// MoveTo starts to move in a straight line, on foot or driving, at speed metres
// a second; 0 is a usual one. [Arrived] follows, unless something stops it.
func (b *Bot) MoveTo(pos Vec3, speed float32) error {
	return b.play(func() error {
		if err := b.mayMove(pos, speed); err != nil {
			return err
		}
		self := &b.body
		if speed == 0 && self.Vehicle == 0 {
			speed = runningSpeed
		} else if speed == 0 {
			speed = drivingSpeed
		}
		self.goal, self.speed, self.moved, self.Moving = geom.Vec3(pos), speed, b.link.Now(), true
		return nil
	})
}

// SetKeys holds down the keys whose bits are set, as scripts number them, and
// lets go of the others. A spectator has keys too.
func (b *Bot) SetKeys(keys uint32) error {
	return b.try(func() error {
		if !b.body.Spawned && !b.body.Spectating {
			return ErrNotSpawned
		}
		b.body.keys = keys
		b.sync(b.link.Now(), protocol.Ordered)
		return nil
	})
}

// EnterVehicle steps up to a vehicle in sight and takes a seat; 0 is the driver's.
func (b *Bot) EnterVehicle(vehicle, seat int) error {
	return b.play(func() error {
		v, err := b.vehicleInSight(vehicle)
		switch {
		case err != nil:
			return err
		case seat < 0 || seat > 63:
			return fmt.Errorf("there is no seat %d", seat)
		case b.body.Vehicle != 0:
			return errors.New("the bot is in a vehicle already")
		}
		b.place(geom.Vec3(v.Pos))
		b.sync(b.link.Now(), protocol.Ordered)
		b.send(&protocol.EnterVehicle{Vehicle: uint16(vehicle), Passenger: seat != 0})
		b.sit(uint16(vehicle), seat)
		return nil
	})
}

// ExitVehicle gets out.
func (b *Bot) ExitVehicle() error {
	return b.play(func() error {
		if b.body.Vehicle == 0 {
			return errors.New("the bot is in no vehicle")
		}
		b.send(&protocol.ExitVehicle{Vehicle: uint16(b.body.Vehicle)})
		b.place(geom.Vec3(b.body.Pos))
		return nil
	})
}

// PickUp steps onto a pickup in sight, by its id in [View].
func (b *Bot) PickUp(pickup int) error {
	return b.play(func() error {
		p := b.scene.pickups[uint16(pickup)]
		if p == nil || p.ID != pickup {
			return fmt.Errorf("pickup %d is not in the bot's sight", pickup)
		}
		b.body.Pos, b.body.Moving = p.Pos, false
		b.sync(b.link.Now(), protocol.Ordered)
		b.send(&protocol.PickedUpPickup{Pickup: uint16(pickup)})
		return nil
	})
}
