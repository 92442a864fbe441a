package mods

import (
	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/modchan/mods"
	"knight/internal/modchan/streams"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// OnModStreamStart runs when a mod asks to start a stream. The mod stream functions
// already work on the stream, but no player sees it yet.
//
//knight:event mod_streams rule=refuse
func OnModStreamStart(ms *mods.Mods) *event.List[func(playerid *player.Player, stream *streams.Stream) bool] {
	return &ms.Streams.Starting
}

// OnModStreamPause runs when a mod asks to pause its stream.
//
//knight:event mod_streams rule=refuse
func OnModStreamPause(ms *mods.Mods) *event.List[func(playerid *player.Player, stream *streams.Stream) bool] {
	return &ms.Streams.Pausing
}

// OnModStreamResume runs when a mod asks to resume its stream, even if the gamemode paused it.
//
//knight:event mod_streams rule=refuse
func OnModStreamResume(ms *mods.Mods) *event.List[func(playerid *player.Player, stream *streams.Stream) bool] {
	return &ms.Streams.Resuming
}

// OnModStreamStop runs when a mod asks to stop its stream.
//
//knight:event mod_streams rule=refuse
func OnModStreamStop(ms *mods.Mods) *event.List[func(playerid *player.Player, stream *streams.Stream) bool] {
	return &ms.Streams.Stopping
}

// OnModStreamTransfer runs when a mod asks to give its stream to another owner.
// `receiverid` is `INVALID_PLAYER_ID` for the server.
//
//knight:event mod_streams rule=refuse
func OnModStreamTransfer(ms *mods.Mods) *event.List[func(playerid *player.Player, stream *streams.Stream, receiverid *player.Player) bool] {
	return &ms.Streams.Transferring
}

//knight:value "stopped" | "owner_left" | "type_removed"
func valueModStreamEnding(s *vm.Script, why streams.Ending) goja.Value {
	return bind.ValueString(s, string(why))
}

// OnModStreamEnd runs when a stream has ended, for any reason. `GetModStream` still
// works in the handler.
//
//knight:event mod_streams
func OnModStreamEnd(ms *mods.Mods) *event.List[func(stream *streams.Stream, reason streams.Ending)] {
	return &ms.Streams.Ended
}

// OnModStreamLag runs when a mod has not written to its stream for the type's
// `lag_after_ms`, and with `false` when it writes again.
//
//knight:event mod_streams
func OnModStreamLag(ms *mods.Mods) *event.List[func(stream *streams.Stream, lagging bool)] {
	return &ms.Streams.Lagged
}
