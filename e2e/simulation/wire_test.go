package simulation

import (
	"fmt"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
	"knight/rpc"
)

// wire keeps track of what a game client would hold. The bot itself is less strict.
type wire struct {
	dialect  protocol.Dialect
	codec    protocol.Codec
	holds    map[entity]bool
	restarts int
}

type entity struct {
	kind string
	id   uint16
}

func newWire(dl bool) wire { return wire{dialect: protocol.Dialect{DL: dl}, holds: map[entity]bool{}} }

// check requires that what has arrived decodes, which takes finite floats, and
// that it fits what the client holds.
func (w *wire) check(b *harness.Bot) error {
	defer b.Forget()
	for _, frame := range b.Frames() {
		m := protocol.FromServer(frame.Kind)
		if m == nil {
			if id := int(frame.Kind.ID); frame.Kind.RPC && !rpc.IsFree(id) && id != modChannel {
				return fmt.Errorf("got the unknown %v", frame.Kind)
			}
			continue
		}
		if err := w.codec.Decode(m, frame, w.dialect); err != nil {
			return fmt.Errorf("got a bad %T: %w", m, err)
		}
		if !w.follow(m) {
			return fmt.Errorf("got %T%+[1]v, which does not fit what the client holds", m)
		}
	}
	return nil
}

const modChannel = 254

func (w *wire) follow(message protocol.Message) (fits bool) {
	has := func(kind string, id uint16) bool { return w.holds[entity{kind, id}] }
	turn := func(kind string, id uint16, on bool) bool {
		was := has(kind, id)
		w.holds[entity{kind, id}] = on
		return was != on
	}
	switch m := message.(type) {
	case *protocol.GameModeRestart:
		clear(w.holds)
		w.restarts++
	case *protocol.ServerQuit:
		turn("player", m.Player, false)
	case *protocol.WorldPlayerAdd:
		return turn("player", m.Player, true)
	case *protocol.WorldPlayerRemove:
		return turn("player", m.Player, false)
	case *protocol.SpectatePlayer:
		return has("player", m.Player)
	case *protocol.WorldVehicleAdd:
		return turn("vehicle", m.Vehicle, true)
	case *protocol.WorldVehicleRemove:
		return turn("vehicle", m.Vehicle, false)
	case *protocol.AttachTrailer:
		return has("vehicle", m.Vehicle) && has("vehicle", m.Trailer)
	case *protocol.ShowActor:
		return turn("actor", m.Actor, true)
	case *protocol.HideActor:
		return turn("actor", m.Actor, false)
	case *protocol.ApplyActorAnimation:
		return has("actor", m.Actor)
	case *protocol.CreatePickup:
		return turn("pickup", m.Pickup, true)
	case *protocol.DestroyPickup:
		return turn("pickup", m.Pickup, false)
	case *protocol.Create3DTextLabel:
		return turn("label", m.Label, true) && m.Text != ""
	case *protocol.Delete3DTextLabel:
		return turn("label", m.Label, false)
	case *protocol.InitMenu:
		turn("menu", uint16(m.Menu), true)
	case *protocol.ShowMenu:
		return has("menu", uint16(m.Menu))
	case *protocol.HideMenu:
		return has("menu", uint16(m.Menu))
	case *protocol.CreateObject:
		return int(m.Object) <= w.dialect.LastObject()
	}
	return true
}
