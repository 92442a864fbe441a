package client

import "knight/internal/protocol"

// spawner walks through class selection, which is a round trip at each step.
type spawner struct {
	// unanswered counts class requests; only the last one's answer decides.
	unanswered int
	wanted     bool
}

// Spawn chooses a class and asks to spawn with it. If the server agrees, a
// [Spawned] event follows.
func (b *Bot) Spawn(class int) error {
	return b.act(func() {
		b.spawner.wanted = true
		b.requestClass(class)
	})
}

func (b *Bot) requestClass(class int) {
	b.spawner.unanswered++
	b.send(&protocol.RequestClass{Class: int32(class)})
}

func (b *Bot) classAnswered(m *protocol.ClassResponse) {
	s := &b.spawner
	if s.unanswered = max(s.unanswered-1, 0); s.unanswered > 0 {
		return
	}
	if s.wanted && m.Allowed {
		b.send(&protocol.RequestSpawn{})
	}
	s.wanted = false
}

func (b *Bot) spawnAnswered(m *protocol.SpawnResponse) {
	if m.Outcome != 0 {
		b.spawner = spawner{}
		b.send(&protocol.Spawn{})
		b.emit(Spawned{})
	}
}
