package api

import (
	"time"

	"knight/internal/world"
	"knight/internal/world/ban"
	"knight/scripting/internal/vm"
)

// argRange reads an address, or a range such as `"192.0.2.*"` or `"192.0.2.0/28"`.
//
//knight:arg text AddressRange = string
func argRange(a vm.Arg) ban.Range {
	r, err := ban.ParseRange(a.Text())
	if err != nil {
		a.Expect(`an IPv4 address, or a range such as "192.0.2.*"`)
	}
	return r
}

// Ban is `BanEx` without a reason.
//
//knight:func network
func Ban(w *world.World, playerid *guest) error { return w.Bans.Ban(playerid.Player, "") }

// BanEx kicks him, and puts his address on the ban list in the data folder.
// The console's `unbanip` takes it off.
//
//knight:func network
func BanEx(w *world.World, playerid *guest, reason string) error {
	return w.Bans.Ban(playerid.Player, reason)
}

// BlockIPAddress kicks whoever is at an address or range, and refuses it for
// `timeMS` milliseconds or, with 0, until the server stops. Up to 10,000 can be
// blocked at once.
//
//knight:func network name=BlockIpAddress
func BlockIPAddress(w *world.World, ipAddress ban.Range, timeMS count) error {
	return w.Bans.Block(ipAddress, time.Duration(timeMS)*time.Millisecond)
}

// UnBlockIPAddress ends the block of exactly this address or range, and returns
// whether there was one. It leaves the ban list alone.
//
//knight:func network name=UnBlockIpAddress
func UnBlockIPAddress(w *world.World, ipAddress ban.Range) bool { return w.Bans.Unblock(ipAddress) }
