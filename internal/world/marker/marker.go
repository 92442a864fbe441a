// Package marker puts the players who are out of sight on each client's radar.
package marker

import (
	"math"
	"time"

	"knight/internal/protocol"
	"knight/internal/timer"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/relay"
	"knight/internal/world/scoreboard"
	"knight/internal/world/settings"
)

const (
	period = 2500 * time.Millisecond
	// In the other modes a client shows no markers, or makes its own.
	globalMode = 1
)

type radar struct {
	players  *player.Roster
	avatars  *avatar.Avatars
	board    *scoreboard.Scoreboard
	settings *settings.Settings
	relay    *relay.Relay
	timers   *timer.Queue
	due      player.Table[time.Time]
	out      protocol.MarkersSync
}

// Start sends markers to each player while his own sync shows that he is playing.
func Start(players *player.Roster, avatars *avatar.Avatars, board *scoreboard.Scoreboard, s *settings.Settings,
	r *relay.Relay, timers *timer.Queue,
) {
	all := &radar{players: players, avatars: avatars, board: board, settings: s, relay: r, timers: timers}
	all.due = player.NewTable[time.Time](players)
	avatars.Moved.Listen(all.update)
}

func (r *radar) update(viewer *player.Player) {
	now, due := r.timers.Now(), r.due.Of(viewer)
	if r.settings.Game.MarkerMode != globalMode || now.Before(*due) {
		return
	}
	*due = now.Add(period)
	r.out.Markers = r.out.Markers[:0]
	for p := range r.players.Others(viewer) {
		pos := r.avatars.Of(p).Pos()
		r.out.Markers = append(r.out.Markers, protocol.Marker{
			Player: p.Wire(), Visible: r.visible(viewer, p),
			X: int16(pos.X), Y: int16(pos.Y), Z: int16(min(pos.Z, math.MaxInt16)),
		})
	}
	r.relay.To(viewer, &r.out)
}

func (r *radar) visible(viewer, p *player.Player) bool {
	from, v, radius := r.avatars.Of(viewer), r.avatars.Of(p), r.settings.MarkerRadius
	return v.State != avatar.None && v.State != avatar.Spectating && v.World == from.World &&
		r.board.ColourFor(viewer, p)&0xFF != 0 &&
		(!r.settings.LimitMarkers || v.Pos().DistSq2D(from.Pos()) < radius*radius)
}
