package world

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/world/checkpoint"
)

func checkpointRecorder() string {
	return recordEvents("OnPlayerEnterCheckpoint", "OnPlayerLeaveCheckpoint", "OnPlayerEnterRaceCheckpoint", "OnPlayerLeaveRaceCheckpoint")
}

func TestCheckpointsAreEnteredAndLeft(t *testing.T) {
	h := harness.New(t, checkpointRecorder())
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Eval("DisablePlayerCheckpoint(0); SetPlayerCheckpoint(0, 10, 0, 0, 3); SetPlayerRaceCheckpoint(0, CP_TYPE_AIR_FINISH, 20, 0, 0, 1, 2, 3, 4)")
	expectTold(t, ann, "SetCheckpoint{{10 0 0} 3}", "SetRaceCheckpoint{4 {20 0 0} {1 2 3} 4}")
	for _, step := range []struct {
		pos  geom.Vec3
		want string
	}{
		{geom.Vec3{X: 10, Z: 3.1}, `["",false,false]`},
		{geom.Vec3{X: 7}, `["OnPlayerEnterCheckpoint 0",true,false]`},
		{geom.Vec3{X: 8}, `["",true,false]`},
		{geom.Vec3{X: 17}, `["OnPlayerLeaveCheckpoint 0; OnPlayerEnterRaceCheckpoint 0",false,true]`},
		{geom.Vec3{X: 10}, `["OnPlayerEnterCheckpoint 0; OnPlayerLeaveRaceCheckpoint 0",true,false]`},
	} {
		ann.StandAt(step.pos)
		h.Expect("[heard(), IsPlayerInCheckpoint(0), IsPlayerInRaceCheckpoint(0)]", step.want)
	}
	h.Eval("SetPlayerCheckpoint(0, 10, 0, 0, 3); DisablePlayerRaceCheckpoint(0); OnPlayerEnterCheckpoint(DisablePlayerCheckpoint)")
	ann.StandAt(geom.Vec3{X: 10})
	ann.StandAt(geom.Vec3{X: 20})
	expectTold(t, ann, "DisableCheckpoint{}", "SetCheckpoint{{10 0 0} 3}", "DisableRaceCheckpoint{}", "DisableCheckpoint{}")
	h.Expect("heard()", `"OnPlayerEnterCheckpoint 0"`)
}

func TestScriptsCheckpointReplacesAnOfferedOne(t *testing.T) {
	h := harness.New(t, checkpointRecorder())
	ann := h.Spawn("Ann", geom.Vec3{})
	p, plain := h.World.Players.Get(0), h.World.Checkpoints.Plain
	var crossings []bool
	plain.Offer(p, checkpoint.Point{Radius: 2}, func(inside bool) { crossings = append(crossings, inside) })
	ann.StandAt(geom.Vec3{})
	h.Expect("[DisablePlayerCheckpoint(0), IsPlayerInCheckpoint(0)]", "[true,false]")
	expectTold(t, ann, "SetCheckpoint{{0 0 0} 2}")
	h.Eval("SetPlayerCheckpoint(0, 50, 0, 0, 1)")
	ann.StandAt(geom.Vec3{})
	h.Eval("DisablePlayerCheckpoint(0)")
	ann.StandAt(geom.Vec3{})
	plain.Withdraw(p)
	ann.StandAt(geom.Vec3{X: 9})
	expectTold(t, ann, "DisableCheckpoint{}", "SetCheckpoint{{50 0 0} 1}", "DisableCheckpoint{}", "SetCheckpoint{{0 0 0} 2}", "DisableCheckpoint{}")
	harness.Equal(t, crossings, true, false, true)
	h.Expect("heard()", `""`)
}
