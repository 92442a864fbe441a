// Package checkpoint is the red markers that lead a player somewhere. The
// client only draws them; the server works out when the player is inside.
package checkpoint

import (
	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

// Point is one checkpoint. Only a race checkpoint has a Type and a Next.
type Point struct {
	Pos    geom.Vec3
	Radius float32
	Type   uint8
	Next   geom.Vec3
}

// Checkpoints are of two kinds, and a client shows one of each.
type Checkpoints struct{ Plain, Race *Kind }

// Kind is every player's checkpoint of one kind.
type Kind struct {
	// Entered and Left are not raised for an offered checkpoint.
	Entered, Left event.List[func(p *player.Player)]

	avatars *avatar.Avatars
	table   player.Table[slot]
	show    func(Point) protocol.Message
	hide    protocol.Message
}

// slot has the script's checkpoint and the streamer's offer. The client shows the script's first.
type slot struct {
	set, offered marker
	crossed      func(inside bool)
}

type marker struct {
	Point
	active, inside bool
}

// New starts to follow the players.
func New(players *player.Roster, avatars *avatar.Avatars) *Checkpoints {
	kind := func(hide protocol.Message, show func(Point) protocol.Message) *Kind {
		k := &Kind{avatars: avatars, table: player.NewTable[slot](players), show: show, hide: hide}
		avatars.Moved.Listen(k.follow)
		return k
	}
	return &Checkpoints{
		Plain: kind(&protocol.DisableCheckpoint{}, func(c Point) protocol.Message {
			return &protocol.SetCheckpoint{Pos: c.Pos, Size: c.Radius}
		}),
		Race: kind(&protocol.DisableRaceCheckpoint{}, func(c Point) protocol.Message {
			return &protocol.SetRaceCheckpoint{Type: c.Type, Pos: c.Pos, Next: c.Next, Size: c.Radius}
		}),
	}
}

// Set shows the script's checkpoint. The player counts as outside until their next sync.
func (k *Kind) Set(p *player.Player, point Point) {
	s := k.table.Of(p)
	if s.set.active || s.offered.active {
		p.Send(k.hide)
	}
	s.set = marker{Point: point, active: true}
	p.Send(k.show(point))
}

// Disable takes the script's checkpoint away, and shows the offered one, if any.
func (k *Kind) Disable(p *player.Player) {
	s := k.table.Of(p)
	if !s.set.active {
		return
	}
	s.set = marker{}
	p.Send(k.hide)
	if s.offered.active {
		p.Send(k.show(s.offered.Point))
	}
}

// Has reports whether the script's checkpoint is this one.
func (k *Kind) Has(p *player.Player, point Point) bool {
	set := k.table.Of(p).set
	return set.active && set.Point == point
}

// Inside reports whether the player's last sync lay in the script's checkpoint.
func (k *Kind) Inside(p *player.Player) bool { return k.table.Of(p).set.inside }

// Offer replaces the checkpoint that the player is shown while the script has set
// none. crossed is called when they enter and leave it. They count as outside
// while the script's checkpoint is shown.
func (k *Kind) Offer(p *player.Player, point Point, crossed func(inside bool)) {
	k.Withdraw(p)
	s := k.table.Of(p)
	s.offered, s.crossed = marker{Point: point, active: true}, crossed
	if !s.set.active {
		p.Send(k.show(point))
	}
}

// Withdraw ends an offer, without a call to its function.
func (k *Kind) Withdraw(p *player.Player) {
	s := k.table.Of(p)
	if s.offered.active && !s.set.active {
		p.Send(k.hide)
	}
	s.offered, s.crossed = marker{}, nil
}

// cross reports whether being at pos takes the player in or out.
func (c *marker) cross(pos geom.Vec3, shown bool) bool {
	was := c.inside
	c.inside = c.active && shown && c.Pos.DistSq(pos) <= c.Radius*c.Radius
	return c.inside != was
}

func (k *Kind) follow(p *player.Player) {
	s, pos := k.table.Of(p), k.avatars.Of(p).Pos()
	if s.offered.cross(pos, !s.set.active) {
		s.crossed(s.offered.inside)
	}
	if s.set.cross(pos, true) {
		listeners := &k.Left
		if s.set.inside {
			listeners = &k.Entered
		}
		for fn := range listeners.All() {
			fn(p)
		}
	}
}
