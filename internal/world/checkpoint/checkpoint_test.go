package checkpoint_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/checkpoint"
	"knight/internal/world/player"
)

func TestCrossingRaisesOneEvent(t *testing.T) {
	g := wt.New(t)
	ann, plain := g.Spawn(0), g.Checkpoints.Plain
	plain.Entered.Listen(func(p *player.Player) { g.Note("in at", g.Avatars.Of(p).Pos().X) })
	plain.Left.Listen(func(p *player.Player) { g.Note("out at", g.Avatars.Of(p).Pos().X) })
	plain.Set(ann.Player, checkpoint.Point{Radius: 5})
	for _, x := range []float32{6, 5, 0, -5, -6, -7} {
		ann.StandAt(x)
	}
	g.ExpectEvents("in at 5", "out at -6")
}

func TestTheScriptsCheckpointCoversAnOfferedOne(t *testing.T) {
	g := wt.New(t)
	ann, plain := g.Spawn(0), g.Checkpoints.Plain
	plain.Offer(ann.Player, checkpoint.Point{Radius: 1}, func(inside bool) { g.Note(inside) })
	ann.StandAt(0)
	plain.Set(ann.Player, checkpoint.Point{Radius: 2})
	ann.ExpectRPCs("SetCheckpoint DisableCheckpoint SetCheckpoint")
	ann.StandAt(0)
	plain.Disable(ann.Player)
	wt.Equal(t, wt.Last[protocol.SetCheckpoint](ann).Size, 1)
	ann.StandAt(0)
	g.ExpectEvents("true", "false", "true")
}
