package vehicle

import "knight/internal/world/player"

// Vacate frees the seat of a player who has been ordered elsewhere, without
// waiting for his sync.
func (vs *Vehicles) Vacate(p *player.Player) {
	vs.riders.Of(p).invited = nil
	vs.unseat(p)
}
