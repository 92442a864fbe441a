package textdraw

import (
	"log/slog"

	"knight/internal/world/player"
)

const (
	spriteFont = 4
	maxSprites = 100
)

// sprites counts those on each screen. One too many is not known to harm a
// client, so it is sent, but the author should hear why it is missing.
type sprites struct {
	log    *slog.Logger
	shown  player.Table[int]
	warned bool
}

func (s *sprites) replace(p *player.Player, old, wanted look) {
	shown := s.shown.Of(p)
	if isSprite(old) {
		*shown--
	}
	if isSprite(wanted) {
		*shown++
	}
	if *shown > maxSprites && !s.warned {
		s.warned = true
		s.log.Warn("a player is shown more sprites (textdraws of font 4) than the game can draw", "player", p.ID, "limit", maxSprites)
	}
}

func isSprite(l look) bool { return l != hidden && l.Value().Font == spriteFont }
