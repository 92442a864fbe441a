package mods

import (
	"errors"
	"time"

	"github.com/dop251/goja"

	"knight/internal/modchan"
	"knight/internal/modchan/mods"
	"knight/internal/modchan/streams"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// argModStream reads the name of a mod stream: the session that started it, or
// 0 for the server, then a colon and its id, as in `"3:10"`.
//
//knight:arg entity ModStreamId = string
func argModStream(a vm.Arg) *streams.Stream {
	key, ok := streams.ParseKey(a.Text())
	if !ok {
		a.Expect(`the name of a mod stream, such as "3:10"`)
	}
	return a.Script.Mods.Streams.Get(key)
}

//knight:value ModStreamId
func valueModStream(s *vm.Script, stream *streams.Stream) goja.Value {
	return bind.ValueString(s, stream.Key.String())
}

//knight:arg "everyone" | "world" | "nearby" | "list"
func argAudience(a vm.Arg) streams.Audience {
	return streams.Audience(a.Choice("everyone", "world", "nearby", "list"))
}

// ModStreamOptions are the rules of a type of mod stream.
//
//knight:options mod_streams
type ModStreamOptions struct {
	// MaxSize is the largest state in bytes: at most 480, or 60000 if reliable.
	MaxSize int `js:"max_size" default:"256" range:"0..60000"`
	// RateLimit is how many states a mod may write to one stream in a second. 0 lifts the limit.
	RateLimit int `js:"rate_limit" default:"30" range:"0..65535"`
	// Reliable makes viewers get every state, in order. Otherwise a state may be lost, but
	// never arrives after a newer one.
	Reliable bool `default:"false"`
	// Audience chooses who sees a stream, among the players whose mods watch its type.
	Audience streams.Audience `default:"\"everyone\""`
	// Distance is the range of the audience `"nearby"`, in metres. The default is the
	// setting `game.stream_distance`.
	Distance bind.Optional[float32]
	// LagAfterMs is how many milliseconds a mod may go without writing before its stream
	// counts as lagging. 0 means never.
	LagAfterMs bind.Count `js:"lag_after_ms" default:"2000"`
	// Transferable lets a mod give its stream to another player or to the server.
	Transferable bool `default:"false"`
	// Secure lets only mods on the secure channel own or see a stream, so that its state
	// is always encrypted.
	Secure bool `default:"false"`
}

// DefineModStream declares a type of mod stream. Streams last through a reload if the
// new version of the gamemode defines their type again.
//
//	DefineModStream("voice", { max_size: 200, rate_limit: 60, audience: "nearby", distance: 30 });
//
//knight:func mod_streams
func DefineModStream(s *vm.Script, type_ string, options ModStreamOptions) error {
	const shortestLag = 100
	distance := options.Distance.Or(float32(s.World.Config.Game.StreamDistance))
	switch {
	case options.Distance.Given && options.Audience != streams.Nearby:
		return errors.New(`a distance needs audience: "nearby"`)
	case distance <= 0:
		return errors.New("distance must be more than 0")
	case options.LagAfterMs > 0 && options.LagAfterMs < shortestLag:
		return errors.New("lag_after_ms is in milliseconds: at least 100, or 0 for never")
	}
	return s.Mods.Streams.Define(&s.Slot.Declared, type_, streams.Rules{
		MaxSize: options.MaxSize, RateLimit: options.RateLimit, Reliable: options.Reliable, Audience: options.Audience,
		Distance: distance, LagAfter: time.Duration(options.LagAfterMs) * time.Millisecond, Transferable: options.Transferable,
		Secure: options.Secure,
	})
}

// StartModStream starts a stream that the server owns, at position 0, 0, 0 in virtual
// world 0. A stream that is started while the gamemode loads is kept through a reload,
// if the new version starts it with the same arguments.
//
//knight:func mod_streams
func StartModStream(s *vm.Script, type_ string, state bind.Optional[bind.Payload]) (*streams.Stream, error) {
	t, err := s.Mods.Streams.TypeFor(type_, state.Value)
	if err != nil {
		return nil, err
	}
	return bind.CreateEntity(s, nil, [...]string{type_, string(state.Value)}, func() (*streams.Stream, error) {
		return s.Mods.Streams.Start(t, state.Value)
	})
}

// WriteModStream sets the state of a stream that the server owns, and sends it to the
// viewers. It returns `false` while the stream is paused.
//
//knight:func mod_streams
func WriteModStream(stream *streams.Stream, state bind.Payload) (bool, error) {
	return stream.Write(state)
}

// PauseModStream pauses the stream: new states are refused until it is resumed.
// Viewers keep the last state.
//
//knight:func mod_streams
func PauseModStream(stream *streams.Stream) { stream.SetPaused(true) }

// ResumeModStream resumes a paused stream.
//
//knight:func mod_streams
func ResumeModStream(stream *streams.Stream) { stream.SetPaused(false) }

// StopModStream ends the stream for everyone.
//
//knight:func mod_streams
func StopModStream(stream *streams.Stream) { stream.Destroy() }

// TransferModStream gives the stream to a player, or to the server for
// `INVALID_PLAYER_ID`. It returns `false` if none of the player's mods watches the
// type, or if the player already owns the maximum number of streams.
//
//knight:func mod_streams
//knight:ts playerid PlayerId
func TransferModStream(w *world.World, stream *streams.Stream, playerid int) bool {
	to := w.Players.Get(playerid)
	return (to != nil || playerid == protocol.None) && stream.Transfer(to)
}

// SetModStreamAudience sets who sees a stream whose type has the audience `"list"`. -1
// means everyone who is connected now.
//
//knight:func mod_streams
func SetModStreamAudience(stream *streams.Stream, players bind.Recipients) (bool, error) {
	if stream.Type.Audience != streams.Listed {
		return false, errors.New(`the stream's type must have audience: "list"`)
	}
	stream.SetList(players)
	return true, nil
}

// SetModStreamPos sets the stream's position, for the audiences `"world"` and
// `"nearby"`. The stream then stops following its owner, until it is transferred. With
// a `virtualWorld` of -1, it is in all worlds.
//
//knight:func mod_streams
//knight:default virtualWorld=0
func SetModStreamPos(stream *streams.Stream, pos geom.Vec3, virtualWorld int32) {
	stream.SetPlace(pos, virtualWorld)
}

// ModStreamInfo describes a mod stream.
//
//knight:record mod_streams
type ModStreamInfo struct {
	Type string
	// Owner works like `INVALID_PLAYER_ID`, for the server.
	Owner   *player.Player
	Paused  bool
	Lagging bool
	// State is the last one that was written.
	State []byte
	Pos   geom.Vec3
	World int32
}

// GetModStream describes a stream, with its last state.
//
//knight:func mod_streams
func GetModStream(stream *streams.Stream) ModStreamInfo {
	pos, world := stream.Place()
	return ModStreamInfo{
		Type: stream.Type.Name, Owner: stream.Owner(), Paused: stream.Paused(), Lagging: stream.Lagging(),
		State: stream.State(), Pos: pos, World: world,
	}
}

// GetModStreams returns all streams, oldest first, or those of one owner.
// `INVALID_PLAYER_ID` is the server.
//
//knight:func mod_streams
//knight:ts owner PlayerId
func GetModStreams(ms *mods.Mods, owner bind.Optional[int]) []*streams.Stream {
	var list []*streams.Stream
	for _, s := range ms.Streams.All() {
		if !owner.Given || owner.Value == int(s.Owner().Wire()) {
			list = append(list, s)
		}
	}
	return list
}

// GetModStreamViewers returns the players whose mods receive the stream.
//
//knight:func mod_streams
func GetModStreamViewers(stream *streams.Stream) []*player.Player { return stream.Viewers() }

// GetModStreamStats returns totals since the server started: the states written, the
// copies relayed, and the number dropped for each reason.
//
//knight:func mod_streams
func GetModStreamStats(ms *mods.Mods) (written, relayed uint64, dropped map[modchan.Reason]uint64) {
	stats := ms.Streams.Stats()
	return stats.Written, stats.Relayed, stats.Dropped
}
