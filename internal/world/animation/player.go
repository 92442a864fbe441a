package animation

import (
	"iter"
	"slices"

	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/order"
	"knight/internal/world/player"
)

// Reach says who is told of a player's animation, numbered as scripts know it.
// Anyone else sees it through that player's sync.
type Reach uint8

// The reaches.
const (
	Self Reach = iota
	All
	Others
)

const jetpack = 2

// Animations animates players.
type Animations struct {
	players   *player.Roster
	avatars   *avatar.Avatars
	preloader *Preloader
}

// New returns the animations of players.
func New(players *player.Roster, avatars *avatar.Avatars, preloader *Preloader) *Animations {
	a := &Animations{players, avatars, preloader}
	players.Left.ListenAt(order.CancelAnimation, func(p *player.Player, _ player.Reason) { a.cancel(p) })
	avatars.StateChanged.Listen(func(p *player.Player, state, _ avatar.State) {
		if state == avatar.Wasted {
			a.cancel(p)
		}
	})
	return a
}

// animatedPlayer is a player as a [Subject]. A player always sees their own body.
type animatedPlayer struct{ *avatar.Avatar }

func (s animatedPlayer) SeenBy(viewer *player.Player) bool {
	return viewer == s.Item || s.Avatar.SeenBy(viewer)
}

func (a *Animations) cancel(p *player.Player) { a.preloader.Cancel(animatedPlayer{a.avatars.Of(p)}) }

func (a *Animations) audience(p *player.Player, reach Reach) iter.Seq[*player.Player] {
	switch reach {
	case All:
		return a.avatars.Audience(p)
	case Others:
		return a.avatars.Of(p).Viewers()
	}
	return slices.Values([]*player.Player{p})
}

// Apply plays an animation from a valid library.
func (a *Animations) Apply(p *player.Player, anim protocol.Anim, reach Reach) {
	a.cancel(p)
	m := &protocol.ApplyAnimation{Player: p.Wire(), Anim: anim}
	for viewer := range a.audience(p, reach) {
		a.preloader.Send(viewer, animatedPlayer{a.avatars.Of(p)}, anim.Library, m)
	}
}

// Clear stops whatever the player is doing.
func (a *Animations) Clear(p *player.Player, reach Reach) {
	a.cancel(p)
	a.players.SendTo(a.audience(p, reach), &protocol.ClearAnimations{Player: p.Wire()})
}

// SetSpecialAction gives the player a jetpack, a drink, a dance or the like.
func (a *Animations) SetSpecialAction(p *player.Player, action uint8) {
	// Without this, the jetpack's noise would go on.
	if a.avatars.Of(p).Gait.SpecialAction == jetpack {
		a.Clear(p, Self)
	}
	p.Send(&protocol.SetSpecialAction{Action: action})
}
