package mods

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/modchan"
	"knight/internal/modchan/mods"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// ModInfo is what a mod says about itself in its hello. A mod can lie, so do not trust it.
//
//knight:record mods
type ModInfo struct {
	// Name is unique among the mods of one player.
	Name string
	// Version is free text.
	Version string
	// Capabilities are names of features. The mod and the gamemode agree on what they mean.
	Capabilities []string
	// Mismatches are the mod's typed messages that do not match the gamemode's current definitions.
	Mismatches []ModMismatch
}

// ModMismatch is a typed message that a mod and the gamemode define differently. It is
// not sent to that player, nor accepted from them.
//
//knight:record mods
type ModMismatch struct {
	// ID is the RPC id.
	ID int `js:"id"`
	// Name is the mod's name for the message.
	Name string
	// Reason is `unknown`, `name`, `version`, `digest` or `conflict`.
	Reason string
}

func describeMod(m *modchan.Mod) ModInfo {
	info := ModInfo{Name: m.Name, Version: m.Version, Capabilities: m.Capabilities}
	for _, each := range m.Mismatches {
		info.Mismatches = append(info.Mismatches, ModMismatch{ID: int(each.ID), Name: each.Name, Reason: each.Reason})
	}
	return info
}

//knight:value ModInfo
func valueMod(s *vm.Script, m *modchan.Mod) goja.Value { return ValueModInfo(s, describeMod(m)) }

// OnClientModReady runs when a mod has sent its hello. It runs again when the mod is
// reloaded, and for each mod of a player who is back after a restart. It does not run
// after a reload of the gamemode: use `GetPlayerMods` in `OnPlayerResume` for that.
//
//knight:event mods
func OnClientModReady(ms *mods.Mods) *event.List[func(playerid *player.Player, mod *modchan.Mod)] {
	return &ms.Channel.Ready
}

// OnClientModGone runs when a mod has sent its goodbye, or before a new hello with the
// same name replaces it. It does not run when the player leaves.
//
//knight:event mods
func OnClientModGone(ms *mods.Mods) *event.List[func(playerid *player.Player, mod *modchan.Mod)] {
	return &ms.Channel.Gone
}

// GetPlayerMods returns the player's mods that have sent their hello.
//
//knight:func mods
func GetPlayerMods(ms *mods.Mods, playerid *player.Player) []ModInfo {
	var list []ModInfo
	for _, m := range ms.Channel.Of(playerid) {
		list = append(list, describeMod(m))
	}
	return list
}

// SendModCommands sends the player's mods the list of commands of `Command` that the
// player may use. Call it when that list has changed, such as after a login. Knight
// sends it by itself after a hello, a reload and a restart.
//
//knight:func mods
func SendModCommands(ms *mods.Mods, playerid *player.Player) { ms.Commands.Resend(playerid) }

//knight:value Partial<Record<string, number>>
func valueModReasons(s *vm.Script, counts map[modchan.Reason]uint64) goja.Value {
	o := s.Runtime.NewObject()
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		vm.Define(o, string(reason), bind.ValueUint64(s, counts[reason]))
	}
	return o
}

// ModStats are the totals of the mod channel since the server started.
//
//knight:record mods
type ModStats struct {
	// Received is the number of frames received, including those that were dropped.
	Received uint64
	// Sent counts the frames that were queued.
	Sent          uint64
	BytesReceived uint64 `js:"bytes_received"`
	BytesSent     uint64 `js:"bytes_sent"`
	// BlobMemory is the number of bytes that running blob transfers hold.
	BlobMemory int `js:"blob_memory"`
	// Dropped is the number of dropped frames, by reason.
	Dropped map[modchan.Reason]uint64
}

// GetModStats returns the totals of the mod channel.
//
//knight:func mods
func GetModStats(ms *mods.Mods) ModStats {
	stats := ms.Channel.Stats()
	return ModStats{
		Received: stats.Received, Sent: stats.Sent, BytesReceived: stats.BytesReceived, BytesSent: stats.BytesSent,
		BlobMemory: ms.Blobs.Memory(), Dropped: stats.Dropped,
	}
}
