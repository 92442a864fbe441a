package streamer

import (
	"slices"

	"knight/internal/world/mapicon"
	"knight/internal/world/pickup"
	"knight/internal/world/player"
)

type pickupKind struct {
	item Item
	look pickup.Look
}

// CreatePickup adds a pickup.
func (s *Streamer) CreatePickup(look pickup.Look, audience Audience) (*Item, error) {
	k := &pickupKind{look: look}
	return s.add(Pickups, &k.item, k, look.Pos, audience)
}

func (k *pickupKind) show(l *loan) bool {
	s, p := k.item.layer.streamer, l.viewer
	shown, err := s.world.Pickups.Show(p, k.look, func() {
		// It may linger on his client for a moment after he has left its world.
		if at := s.Standpoint(p); k.item.admits(p, &at) {
			raise(&s.PickupTaken, p, &k.item)
		}
	})
	l.handle = shown
	return err == nil
}

func (*pickupKind) hide(l loan) { l.handle.(*pickup.Shown).Hide() }

type iconKind struct {
	item Item
	look mapicon.Look
}

// CreateIcon adds a map icon.
func (s *Streamer) CreateIcon(look mapicon.Look, audience Audience) (*Item, error) {
	k := &iconKind{look: look}
	return s.add(Icons, &k.item, k, look.Pos, audience)
}

func (k *iconKind) show(l *loan) bool {
	icon := k.item.layer.streamer.world.Icons.Show(l.viewer, k.look)
	l.handle = icon
	return icon != nil
}

func (*iconKind) hide(l loan) { l.handle.(*mapicon.Icon).Hide() }

// recallOusted finds the icons that have lost their slots to the script's.
func (l *layer) recallOusted(p *player.Player) {
	for _, id := range slices.Backward(l.sightOf(p).shown) {
		if it := l.item(id); !it.loans[it.loanTo(p)].handle.(*mapicon.Icon).Shown() {
			it.recall(p)
		}
	}
}
