package world

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/label"
)

func TestLabelsStreamAndChange(t *testing.T) {
	h := harness.New(t, `Create3DTextLabel("é\n50%", 9, 1, 2, 3, 25, -1, true); Create3DTextLabel("x", 9, 0, 0, 0, 25, 3);`)
	ann := h.Spawn("Ann", geom.Vec3{})
	expectTold(t, ann, "Create3DTextLabel{0 9 {1 2 3} 25 true 65535 65535 é\n50%}")
	h.Eval(`Update3DTextLabelText(0, 8, "\0b")`)
	expectTold(t, ann, "Delete3DTextLabel{0}", "Create3DTextLabel{0 8 {1 2 3} 25 true 65535 65535  b}")
	h.Expect("[Delete3DTextLabel(0), IsValid3DTextLabel(0), IsValid3DTextLabel(1)]", "[true,false,true]")
	expectTold(t, ann, "Delete3DTextLabel{0}")

	choosing := h.Join("Bob")
	h.Eval(`for (const [z, world] of [[1, 0], [1, 3], [201, 0]]) Create3DTextLabel("c", 9, 0, 0, z, 25, world)`)
	expectTold(t, ann, "Create3DTextLabel{0 9 {0 0 1} 25 false 65535 65535 c}")
	expectTold(t, choosing)
}

func TestLabelComesAndGoesWithItsCarrier(t *testing.T) {
	h := harness.New(t, `Create3DTextLabel("a", 9, 0, 0, 0, 25, 7)`)
	away := geom.Vec3{X: 1000}
	ann, bob := h.Spawn("Ann", away), h.Spawn("Bob", away)
	const onAnn = "Create3DTextLabel{0 9 {0 0 1} 25 false 0 65535 a}"
	h.Eval("Attach3DTextLabelToPlayer(0, 0, 0, 0, 1)")
	ann.StandAt(away)
	bob.StandAt(away)
	expectTold(t, ann)
	expectTold(t, bob, onAnn)
	bob.StandAt(geom.Vec3{})
	bob.StandAt(away)
	expectTold(t, bob, "Delete3DTextLabel{0}", onAnn)

	h.Eval("Kick(0); SetPlayerVirtualWorld(1, 7)")
	bob.StandAt(geom.Vec3{})
	expectTold(t, bob, "Delete3DTextLabel{0}")

	h.Eval("SetVehicleVirtualWorld(CreateVehicle(411, 0, 0, 0, 0, 1, 1, -1), 7); Attach3DTextLabelToVehicle(0, 1, 0, 0, 2)")
	bob.StandAt(geom.Vec3{})
	expectTold(t, bob, "Create3DTextLabel{0 9 {0 0 2} 25 false 65535 1 a}")
	h.Eval("DestroyVehicle(1); SetVehicleVirtualWorld(CreateVehicle(411, 0, 0, 0, 0, 1, 1, -1), 7)")
	bob.StandAt(geom.Vec3{})
	expectTold(t, bob, "Delete3DTextLabel{0}")
}

func TestLabelsOfOnePlayer(t *testing.T) {
	h := harness.New(t, "CreateVehicle(411, 0, 0, 0, 0, 1, 1, -1)")
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Expect(`[CreatePlayer3DTextLabel(0, "a", 1, 1, 2, 3, 9, 1), CreatePlayer3DTextLabel(0, "b", 1, 0, 0, 0, 9, 65535, 1, 1),
		UpdatePlayer3DTextLabelText(0, 1, 2, "c"), IsValidPlayer3DTextLabel(0, 1), IsValidPlayer3DTextLabel(1, 1)]`, "[0,1,true,true,false]")
	expectTold(t, ann, "Create3DTextLabel{1024 1 {1 2 3} 9 false 1 65535 a}", "Create3DTextLabel{1025 1 {0 0 0} 9 true 65535 1 b}",
		"Delete3DTextLabel{1025}", "Create3DTextLabel{1025 2 {0 0 0} 9 true 65535 1 c}")
	expectTold(t, bob)
	h.Eval("Kick(1)")
	expectTold(t, ann, "Delete3DTextLabel{1024}")
	h.Expect("[DeletePlayer3DTextLabel(0, 0), DeletePlayer3DTextLabel(0, 1)]", "[true,true]")
	expectTold(t, ann, "Delete3DTextLabel{1025}")

	unlisted, err := h.World.Labels.Show(h.World.Players.Get(0), label.Look{Text: "u"})
	harness.Must(t, err)
	h.Expect(`[DeletePlayer3DTextLabel(0, 0), CreatePlayer3DTextLabel(0, "d", 0, 0, 0, 0, 0, 65535, 1)]`, "[false,1]")
	expectTold(t, ann, "Create3DTextLabel{1024 0 {0 0 0} 0 false 65535 65535 u}", "Create3DTextLabel{1025 0 {0 0 0} 0 false 65535 1 d}")
	h.Eval("Kick(0)")
	unlisted.Destroy()
	cat := h.Join("Cat")
	h.Expect("[DestroyVehicle(1), GetPlayers().map((p) => IsValidPlayer3DTextLabel(p, 1))]", "[true,[false]]")
	expectTold(t, cat)
}

func TestLabelsAndMaterialsCarrySafeText(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Eval(`const text = "{FF0000}5%\n~k~~NO_KEY~\x01";
		Create3DTextLabel(text, -1, 0, 0, 0, 10, 0); SetObjectMaterialText(CreateObject(980, 0, 0, 0, 0, 0, 0), text)`)
	const want = "{FF0000}5%\n#k~~NO_KEY~ "
	harness.Equal(t, []string{
		harness.Received[protocol.Create3DTextLabel](ann)[0].Text, harness.Received[protocol.CreateObject](ann)[1].Materials[0].Text,
	}, want, want)
}
