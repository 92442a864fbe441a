package label_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/label"
)

func TestALabelAlwaysHasSomethingToDraw(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for text, want := range map[string]string{"": " ", "{FF0000}": "{FF0000} ", "{FF0000}a": "{FF0000}a", "{}": "{}"} {
		wt.Must(g.Labels.Create(label.Look{Text: text}, 0))
		wt.Equal(t, wt.Last[protocol.Create3DTextLabel](ann).Text, want)
	}
}

func TestACarriedLabelComesAndGoesWithItsCarrier(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Spawn(900), g.Spawn(0)
	wt.Must(g.Labels.Create(label.Look{Text: "admin", Pos: geom.Vec3{X: -900}}, 0)).Attach(g.Labels.OnPlayer(ann.Player), geom.Vec3{})
	bob.Forget()
	bob.StandAt(900)
	bob.ExpectRPCs("WorldPlayerAdd Create3DTextLabel")
	ann.Quit()
	bob.StandAt(0) // where its offset would put it
	bob.ExpectRPCs("Delete3DTextLabel ServerQuit")
}

func TestOwnLabelsHaveTheirOwnIDsAndLimit(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for range label.Max {
		wt.Must(g.Labels.CreateFor(ann.Player, label.Look{}))
	}
	wt.Equal(t, wt.Last[protocol.Create3DTextLabel](ann).Label, 2047)
	if _, err := g.Labels.CreateFor(ann.Player, label.Look{}); err == nil {
		t.Error("a label past the limit was created")
	}
	wt.Equal(t, wt.Must(g.Labels.Create(label.Look{}, 0)).ID, 0)
}
