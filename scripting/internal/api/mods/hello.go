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

// ModInfo is what a mod has said of itself in its hello. It proves nothing.
//
//knight:record mods
type ModInfo struct {
	// Name is unique among the mods of one player.
	Name string
	// Version is free text.
	Version string
	// Capabilities are names that mean what mod and gamemode agree on.
	Capabilities []string
	// Mismatches are its typed messages on which the gamemode now disagrees.
	Mismatches []ModMismatch
}

// ModMismatch is a typed message that is neither sent to a mod's player nor taken from him.
//
//knight:record mods
type ModMismatch struct {
	// ID is the RPC id.
	ID int `js:"id"`
	// Name is what the mod calls it.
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

// OnClientModReady runs when a mod has said hello, which a reloaded mod does
// again, and for each mod of a player who is back from a restart. After a
// reload of the gamemode, use `GetPlayerMods` in `OnPlayerResume`.
//
//knight:event mods
func OnClientModReady(ms *mods.Mods) *event.List[func(playerid *player.Player, mod *modchan.Mod)] {
	return &ms.Channel.Ready
}

// OnClientModGone runs when a mod has said goodbye, or is about to be replaced
// by a new hello under its name. It does not run when the player leaves.
//
//knight:event mods
func OnClientModGone(ms *mods.Mods) *event.List[func(playerid *player.Player, mod *modchan.Mod)] {
	return &ms.Channel.Gone
}

// GetPlayerMods returns those of his mods that have said hello.
//
//knight:func mods
func GetPlayerMods(ms *mods.Mods, playerid *player.Player) []ModInfo {
	var list []ModInfo
	for _, m := range ms.Channel.Of(playerid) {
		list = append(list, describeMod(m))
	}
	return list
}

// SendModCommands tells his mods anew which commands of `Command` he may use.
// Call it when that has changed, as after a login. Knight does it by itself
// after a hello, a reload and a restart.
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
	// Received counts frames, also those that were then dropped.
	Received uint64
	// Sent counts the frames that were queued.
	Sent          uint64
	BytesReceived uint64 `js:"bytes_received"`
	BytesSent     uint64 `js:"bytes_sent"`
	// BlobMemory is how many bytes the blobs under way hold now.
	BlobMemory int `js:"blob_memory"`
	// Dropped counts frames by the reason for which they came to nothing.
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
