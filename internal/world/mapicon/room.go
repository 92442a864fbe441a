package mapicon

import "knight/internal/world/player"

// Room is how many of a player's slots the script has left to [Icons.Show].
func (is *Icons) Room(p *player.Player) int {
	room := 0
	for _, icon := range is.table.Of(p) {
		if icon == nil || icon.streamed {
			room++
		}
	}
	return room
}
