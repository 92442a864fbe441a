package scoreboard_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestScoresAreAnsweredEveryTwoAndAHalfSeconds(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Pair()
	g.Scoreboard.SetScore(bob.Player, -5)
	for _, want := range []player.Rejection{player.Accepted, player.TooOften, player.Accepted} {
		ann.Expect(&protocol.RequestScores{}, want)
		g.Wait(1250 * time.Millisecond)
	}
	wt.Equal(t, wt.Last[protocol.ScoresAndPings](ann).Scores, []protocol.Score{{}, {Player: 1, Score: -5}})
}

func TestAColourForOneViewerLastsUntilAllGetOne(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Pair()
	g.Scoreboard.SetColour(bob.Player, 1)
	g.Scoreboard.SetColourFor(ann.Player, bob.Player, 2)
	ann.StandAt(900)
	ann.StandAt(0)
	wt.Equal(t, wt.Last[protocol.WorldPlayerAdd](ann).Colour, 2)
	wt.Equal(t, wt.Last[protocol.ServerJoin](g.Join()).Colour, 1)
	g.Scoreboard.SetColour(bob.Player, 3)
	wt.Equal(t, g.Scoreboard.ColourFor(ann.Player, bob.Player), 3)
}
