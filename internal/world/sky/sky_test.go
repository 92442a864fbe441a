package sky_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestWhatIsSetAtConnectSurvivesTheStartOfTheGame(t *testing.T) {
	g := wt.New(t)
	g.Players.Connected.Listen(func(p *player.Player) {
		if p.ID == 0 {
			g.Sky.SetTime(p, 3, 30)
			g.Sky.SetWeather(p, 8)
		}
	})
	for _, want := range [][]int{{3, 8, 2}, {12, 10, 0}} {
		c := g.Join()
		game := wt.Last[protocol.InitGame](c)
		// The time is sent again for its minutes.
		wt.Equal(t, []int{int(game.Hour), int(game.Weather), len(wt.Take[protocol.SetPlayerTime](c))}, want)
	}
}
