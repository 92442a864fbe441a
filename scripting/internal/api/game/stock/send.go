package stock

import (
	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/internal/world/stocksend"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// SendStockRPC sends the player one of SA-MP's own RPCs, and changes nothing on the server.
// A field that is left out is 0, empty, or "none" for an id that may be missing. It throws for
// a value that would crash the client, and for the RPCs of joining and leaving.
//
//	OnPlayerSpawn((playerid) => SendStockRPC(playerid, "SetPlayerHealth", { health: 50 }));
//
//knight:func intercepting
//knight:ts generic <N extends keyof Stock.OutgoingRPCs>
//knight:ts name N
//knight:ts fields Stock.Fields<Stock.OutgoingRPCs[N]>
func SendStockRPC(w *world.World, playerid *player.Player, name vm.Arg, fields_ bind.Optional[vm.Arg]) (bool, error) {
	m := stocksend.Blank(find(name, protocol.Server, true))
	if err := stocksend.CanSend(m); err != nil {
		return false, err
	}
	setFields(m, fields_)
	return w.Stock.Send(playerid, m)
}

// SendSync sends one viewer the last movement sync of another player, with some fields
// changed. That is the sync of a player on foot, a driver or a passenger. The player's next
// real sync replaces it. It returns `false` if there is no such sync yet, or if the viewer is
// that player. It throws for a value that would crash the viewer.
//
//	OnPlayerStreamIn((playerid, viewerid) => SendSync(viewerid, playerid, { pos: { z: -50 }, weapon: 0 }));
//
//knight:func intercepting
//knight:ts fields Stock.Fields<Stock.OnFootSync & Stock.DriverSync & Stock.PassengerSync>
func SendSync(w *world.World, viewerid, ofid *player.Player, fields_ bind.Optional[vm.Arg]) (bool, error) {
	before := w.Stock.LastSync(ofid)
	if before == nil || viewerid == ofid {
		return false, nil
	}
	m := fields.Clone(before)
	setFields(m, fields_)
	if err := w.Stock.MakeSafe(viewerid, m, before); err != nil {
		return false, err
	}
	viewerid.Send(m)
	return true, nil
}

func setFields(m protocol.Message, given bind.Optional[vm.Arg]) {
	if !given.Given {
		return
	}
	a := given.Value
	if err := fields.Set(m, plain(a, m.Spec().Type).(map[string]any)); err != nil {
		a.Script.Throw("%s: %v", a.Func, err)
	}
}
