package operator

import (
	"errors"
	"time"

	"knight/internal/operator"
	"knight/internal/operator/ban"
	"knight/internal/world"
	"knight/scripting/internal/api/bind"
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
func Ban(op *operator.Operator, playerid *bind.Client) error {
	return op.Bans.Ban(playerid.Player, "", time.Time{})
}

// BanEx kicks him, and puts his address on the ban list in the data folder.
// The console's `unban` takes it off, and so does `Unban`.
//
//knight:func network
func BanEx(op *operator.Operator, playerid *bind.Client, reason string) error {
	return op.Bans.Ban(playerid.Player, reason, time.Time{})
}

// BlockIPAddress kicks whoever is at an address or range, and refuses it for
// `timeMS` milliseconds or, with 0, until the server stops. Up to 10,000 can be
// blocked at once.
//
//knight:func network name=BlockIpAddress
func BlockIPAddress(op *operator.Operator, ipAddress ban.Range, timeMS bind.Count) error {
	return op.Bans.Block(ipAddress, time.Duration(timeMS)*time.Millisecond)
}

// UnBlockIPAddress ends the block of exactly this address or range, and returns
// whether there was one. It leaves the ban list alone.
//
//knight:func network name=UnBlockIpAddress
func UnBlockIPAddress(op *operator.Operator, ipAddress ban.Range) bool {
	return op.Bans.Unblock(ipAddress)
}

// argTarget reads an address, a range or, if it looks like neither, a name.
//
//knight:arg text BanTarget = string
func argTarget(a vm.Arg) ban.Target {
	t, err := ban.ParseTarget(a.Text())
	if err != nil {
		a.Expect(`an IPv4 address, a range such as "192.0.2.*", or a player's name`)
	}
	return t
}

// BanOptions say why and for how long.
//
//knight:options network
type BanOptions struct {
	// Reason is kept up to 256 characters. The player is not told it.
	Reason string
	// Duration is how long the ban lasts. Without it, for ever.
	Duration bind.Optional[bind.Delay] `js:"duration_ms"`
}

func (o BanOptions) expires(w *world.World) (time.Time, error) {
	if !o.Duration.Given {
		return time.Time{}, nil
	}
	d := time.Duration(o.Duration.Value)
	if d < time.Millisecond {
		return time.Time{}, errors.New("duration_ms must be at least 1; leave it out for a ban that never ends")
	}
	return w.Env.Now().Add(d), nil
}

func addBan(w *world.World, op *operator.Operator, e ban.Entry, options BanOptions) (err error) {
	if e.Expires, err = options.expires(w); err != nil {
		return err
	}
	e.Reason = options.Reason
	return op.Bans.Add(e)
}

// BanPlayer is `BanEx` with an expiry. `Unban` lifts it by his address or his name.
//
//	Command("iddqd", {}, (playerid) => BanPlayer(playerid, { reason: "cheats", duration_ms: 60_000 }));
//
//knight:func network
func BanPlayer(w *world.World, op *operator.Operator, playerid *bind.Client, options BanOptions) error {
	expires, err := options.expires(w)
	if err != nil {
		return err
	}
	return op.Bans.Ban(playerid.Player, options.Reason, expires)
}

// BanAddress puts an address or range on the ban list, in the place of any ban
// of exactly that one, and kicks whoever is in it.
//
//knight:func network
func BanAddress(w *world.World, op *operator.Operator, ipAddress ban.Range, options BanOptions) error {
	return addBan(w, op, ban.Entry{Target: ban.Address(ipAddress)}, options)
}

// BanName keeps a name from joining, in any case and from any address, and
// kicks whoever has it.
//
//knight:func network
func BanName(w *world.World, op *operator.Operator, name string, options BanOptions) error {
	target, err := ban.Name(name)
	if err != nil {
		return err
	}
	return addBan(w, op, ban.Entry{Target: target, Name: name}, options)
}

// Unban takes exactly this address or range off the ban list. For a name, it
// lifts the ban of the name and of each address that was banned under it. It
// returns whether there was any.
//
//knight:func network
func Unban(op *operator.Operator, target ban.Target) bool { return len(op.Bans.Lift(target)) > 0 }

// BanInfo describes a ban.
//
//knight:record network
type BanInfo struct {
	// Address is the banned address or range. Without one, the name is banned.
	Address bind.Optional[string]
	// Name is the banned name, or who was at the banned address. It may be empty.
	Name   string
	Reason string
	// Time is when it was made, counted as by `Date.now()`.
	Time bind.Optional[int64]
	// Expires is when it ends, if ever.
	Expires bind.Optional[int64]
}

func describeBan(e ban.Entry) BanInfo {
	info := BanInfo{Name: e.Name, Reason: e.Reason}
	if !e.Target.IsName() {
		info.Address = bind.Some(e.Subject())
	}
	if !e.Time.IsZero() {
		info.Time = bind.Some(e.Time.UnixMilli())
	}
	if !e.Expires.IsZero() {
		info.Expires = bind.Some(e.Expires.UnixMilli())
	}
	return info
}

// GetBan returns the ban that keeps out an address or a name, or `null`. Of
// several ranges that hold the address, it is the one that lasts longest.
//
//knight:func network
func GetBan(op *operator.Operator, target ban.Target) (info BanInfo, ok bool) {
	e, ok := op.Bans.Find(target)
	return describeBan(e), ok
}

// ListBans returns the bans that are in force, the oldest first.
//
//knight:func network
func ListBans(op *operator.Operator) []BanInfo {
	var list []BanInfo
	for _, e := range op.Bans.List() {
		list = append(list, describeBan(e))
	}
	return list
}
