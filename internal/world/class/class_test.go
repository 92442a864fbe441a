package class_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

var accident = &protocol.Death{Killer: protocol.None, Reason: 54}

func newGame(t *testing.T) *wt.Game {
	g := wt.New(t)
	g.Classes.Spawned.Listen(func(*player.Player) { g.Note("spawn") })
	g.Classes.Died.Listen(func(_, killer *player.Player, reason uint8) { g.Note("death", killer.Wire(), reason) })
	return g
}

func TestEachSpawnNeedsPermission(t *testing.T) {
	g := newGame(t)
	ann := g.Join()
	for _, allow := range []func(){
		func() { ann.Do(&protocol.RequestSpawn{}) },
		func() { g.Classes.Spawn(ann.Player) },
		func() { ann.Do(accident) },
	} {
		ann.Expect(&protocol.Spawn{}, player.NotAllowed)
		allow()
		ann.Do(&protocol.Spawn{})
	}
	g.ExpectEvents("spawn", "spawn", "death 65535 54", "spawn")
}

// A client spawns when its spectating ends, and again for the order.
func TestASpectatorWhoIsOrderedToSpawnDoesSoOnce(t *testing.T) {
	g := newGame(t)
	ann := g.Join()
	g.Cameras.SetSpectating(ann.Player, true)
	g.Cameras.SetSpectating(ann.Player, false)
	g.Classes.Spawn(ann.Player)
	ann.Do(&protocol.Spawn{})
	ann.Do(&protocol.Spawn{})
	ann.Expect(&protocol.Spawn{}, player.NotAllowed)
	g.ExpectEvents("spawn")
}

func TestAKillerMustHaveBeenInSight(t *testing.T) {
	for gone, want := range map[time.Duration]string{10 * time.Second: "death 1 200", 11 * time.Second: "death 65535 200"} {
		g := newGame(t)
		ann, bob := g.Pair()
		bob.StandAt(900)
		ann.StandAt(0)
		g.Wait(gone)
		ann.Do(&protocol.Death{Killer: bob.Wire(), Reason: 200})
		g.ExpectEvents("spawn", "spawn", want)
	}
}

func TestLastingSyncStandsInForALostSpawn(t *testing.T) {
	g := newGame(t)
	ann := g.Spawn(0)
	ann.Do(accident)
	for _, want := range []player.Rejection{player.NotAllowed, player.NotAllowed, player.Accepted} {
		ann.Expect(wt.OnFoot(0), want)
		g.Wait(time.Second)
	}
	g.ExpectEvents("spawn", "death 65535 54", "spawn")
}

func TestSyncDoesNotGetPastALogin(t *testing.T) {
	g := newGame(t)
	g.Classes.SpawnRequested.Listen(func(*player.Player) bool { return false })
	ann := g.Join()
	for range 5 {
		ann.Expect(wt.OnFoot(0), player.NotAllowed)
		ann.Expect(accident, player.NotAllowed)
		ann.Expect(&protocol.Spawn{}, player.NotAllowed)
		g.Wait(2 * time.Second)
	}
	g.ExpectEvents()
}

func TestASkinThatIsSetWhileDyingWaitsForTheSpawn(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	ann.Do(accident)
	wt.Equal(t, g.Classes.DeferSkin(ann.Player, 7), true)
	ann.ExpectRPCs("")
	ann.Do(&protocol.Spawn{})
	wt.Equal(t, wt.Last[protocol.SetPlayerSkin](ann).Skin, 7)
}

func TestAFullListGivesUpItsLastClass(t *testing.T) {
	g := wt.New(t)
	for i := range 322 {
		wt.Equal(t, g.Classes.MakeRoom(), i >= 320)
		wt.Equal(t, wt.Must(g.Classes.Add(protocol.SpawnInfo{Angle: float32(i)}, nil)).ID, min(i, 319))
	}
	ann := g.Join()
	ann.Do(&protocol.RequestClass{Class: 319})
	wt.Equal(t, wt.Last[protocol.ClassResponse](ann).Angle, 321)
}
