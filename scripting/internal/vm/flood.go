package vm

import (
	"fmt"

	"knight/internal/world/player"
)

// stopFlood interrupts the running call, if there is one, before it sends so much that a player is disconnected.
func (s *Script) stopFlood(p *player.Player) {
	if s.depth > 0 {
		s.watchdog.trip(s.watchdog.armed, fmt.Errorf("stopped for sending more than player %d can receive (limits.send_queue)", p.ID))
	}
}
