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

func (k *pickupKind) show(l *instance) bool {
	s, p := k.item.layer.streamer, l.viewer
	shown, err := s.world.Pickups.Show(p, k.look, func() {
		// It may stay on the client for a moment after the player has left its world.
		if at := s.Standpoint(p); k.item.admits(p, &at) {
			raise(&s.PickupTaken, p, &k.item)
		}
	})
	l.handle = shown
	return err == nil
}

func (*pickupKind) hide(l instance) { l.handle.(*pickup.Shown).Hide() }

type iconKind struct {
	item Item
	look mapicon.Look
}

// CreateIcon adds a map icon.
func (s *Streamer) CreateIcon(look mapicon.Look, audience Audience) (*Item, error) {
	k := &iconKind{look: look}
	return s.add(Icons, &k.item, k, look.Pos, audience)
}

func (k *iconKind) show(l *instance) bool {
	icon := k.item.layer.streamer.world.Icons.Show(l.viewer, k.look)
	l.handle = icon
	return icon != nil
}

func (*iconKind) hide(l instance) { l.handle.(*mapicon.Icon).Hide() }

// forgetReplacedIcons forgets the icons that have lost their slots to the script's.
func (l *layer) forgetReplacedIcons(p *player.Player) {
	for _, id := range slices.Backward(l.sightOf(p).shown) {
		if it := l.item(id); !it.instances[it.instanceOf(p)].handle.(*mapicon.Icon).Shown() {
			it.hideFrom(p)
		}
	}
}
