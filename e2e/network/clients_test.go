package network

// What game clients really send, also out of order, reaches the gamemode.

import (
	"fmt"
	"math"
	"net/netip"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

const recorderScript = `
globalThis.heard = [];
for (const name of ["Spawn", "Death", "KeyStateChange", "WeaponShot", "TakeDamage", "Text", "Disconnect"])
  globalThis["OnPlayer" + name]((...args) => void heard.push(name + "(" + args + ")"));
AddPlayerClass(7, 0, 0, 3, 0);
`

func expectHeard(h *harness.Harness, want string) {
	h.Expect(`heard.splice(0).join(" ")`, `"`+want+`"`)
}

// newPlayer has one spawned bot that behaves as that game does.
func newPlayer(t *testing.T, game client.Game, script string) (*harness.Harness, *harness.Bot) {
	h := harness.New(t, recorderScript+script)
	h.LivelyBots = true
	ann := h.JoinAs(client.Options{Name: "Ann", Game: game})
	h.Do(ann.Spawn(0))
	expectHeard(h, "Spawn(0)")
	return h, ann
}

// newPair has two bots in each other's sight that send only what they are told to.
func newPair(t *testing.T, script string) (h *harness.Harness, ann, bob *harness.Bot) {
	h = harness.New(t, recorderScript+script)
	ann, bob = h.Spawn("Ann", geom.Vec3{}), h.Spawn("Bob", geom.Vec3{X: 5})
	ann.StandAt(geom.Vec3{})
	expectHeard(h, "Spawn(0) Spawn(1)")
	return h, ann, bob
}

func TestNoChangeOfKeysIsLost(t *testing.T) {
	h, ann := newPlayer(t, client.PC, "")
	const sprint, yes = 8, 1 << 16
	for _, keys := range []uint32{sprint, sprint, 0, yes, 0, 0} { // in one datagram
		harness.Must(t, ann.SetKeys(keys))
	}
	h.Settle()
	expectHeard(h, "KeyStateChange(0,8,0) KeyStateChange(0,0,8) KeyStateChange(0,65536,0) KeyStateChange(0,0,65536)")

	h.Expect(`globalThis.updates = 0; OnPlayerUpdate(() => void updates++); updates`, "0")
	h.Machine.Stall(300 * time.Millisecond)
	for i := range 20 {
		harness.Must(t, ann.SetKeys(uint32(i/5%2*sprint)))
		h.Net.Run(10 * time.Millisecond)
	}
	h.Net.Run(200 * time.Millisecond)
	h.Expect(`updates`, "4") // each change, and the newest
	expectHeard(h, "KeyStateChange(0,8,0) KeyStateChange(0,0,8) KeyStateChange(0,8,0)")
}

func TestSpawnThatSyncHasOvertakenCounts(t *testing.T) {
	h, ann := newPlayer(t, client.PC, "")
	h.Net.Tap = func(from, _ netip.AddrPort, _ []byte) bool { return from == harness.Addr }
	h.Expect(`SpawnPlayer(0)`, "true")
	h.Net.Tap = nil
	h.Do(ann.SetKeys(0))
	h.Net.Run(time.Second)
	expectHeard(h, "Spawn(0)")
}

func TestSpectatorCanDie(t *testing.T) {
	for _, game := range []client.Game{client.PC, client.Android} {
		h, ann := newPlayer(t, game, "")
		h.Expect(`TogglePlayerSpectating(0, true); GetPlayerState(0) >= 0`, "true")
		h.Expect(`GetPlayerState(0)`, "9")
		h.Do(ann.DieOf(55))
		h.Net.Run(4 * time.Second)
		expectHeard(h, "Death(0,65535,55) Spawn(0)")
		h.Do(ann.Teleport(client.Vec3{X: 9}))
		h.Expect(`[GetPlayerState(0), GetPlayerPos(0).x]`, "[1,9]")
	}
}

func TestDeathThatCrossesAnOrderToSpectateLeavesASpectator(t *testing.T) {
	h, ann := newPlayer(t, client.PC, "")
	h.Expect(`SetPlayerHealth(0, 0); TogglePlayerSpectating(0, true); 1`, "1")
	h.Net.Run(5 * time.Second)
	h.Expect(`GetPlayerState(0)`, "9")
	h.Expect(`TogglePlayerSpectating(0, false); 1`, "1")
	expectHeard(h, "Death(0,65535,255) Spawn(0)")
	if !ann.View().Self.Spawned {
		t.Error("Ann is still a spectator")
	}
}

func TestLoginScreenIsNotLeftByDyingOrSync(t *testing.T) {
	h := harness.New(t, recorderScript+`OnPlayerConnect((id) => TogglePlayerSpectating(id, true));`)
	ann := h.Join("Ann")
	for _, m := range []protocol.Message{&protocol.SpectatorSync{}, &protocol.Death{}, &protocol.Spawn{}} {
		ann.Send(m)
	}
	for range 8 {
		ann.StandAt(geom.Vec3{})
	}
	ann.Forget()
	h.Net.Run(2 * time.Second)
	ann.Send(&protocol.RequestSpawn{})
	harness.Equal(t, harness.Received[protocol.ToggleSpectating](ann), protocol.ToggleSpectating{On: true})
	expectHeard(h, "")
}

func TestContinuedSyncReplacesAMissingSpawn(t *testing.T) {
	h, ann, _ := newPair(t, `OnPlayerRequestSpawn(() => !globalThis.locked);`)
	walk := func() {
		for range 6 {
			ann.StandAt(geom.Vec3{X: 1})
		}
	}
	ann.Send(&protocol.Death{Killer: protocol.None, Reason: 200})
	ann.StandAt(geom.Vec3{X: 1}) // one may be late
	expectHeard(h, "Death(0,65535,200)")
	walk()
	expectHeard(h, "Spawn(0)")

	// From the selection screen, the gamemode may refuse the spawn.
	ann.Send(&protocol.Death{Killer: 0})
	ann.Send(&protocol.RequestClass{Class: -1})
	h.Expect(`globalThis.locked = true`, "true")
	walk()
	expectHeard(h, "Death(0,0,0)")
	h.Expect(`locked = false`, "false")
	walk()
	expectHeard(h, "Spawn(0)")
	h.Expect(`[GetPlayerState(0), GetPlayerPos(0).x]`, "[1,1]")
}

func TestDeathThatOvertakesASpawnIsReportedAfterIt(t *testing.T) {
	h, ann, _ := newPair(t, "")
	ann.Send(&protocol.Death{Killer: protocol.None, Reason: 1})
	h.Net.Run(4 * time.Second)
	for _, m := range []protocol.Message{&protocol.Death{Killer: protocol.None, Reason: 2}, &protocol.Spawn{}, &protocol.RequestClass{}} {
		ann.Forget()
		ann.Send(m)
	}
	expectHeard(h, "Death(0,65535,1) Spawn(0) Death(0,65535,2)")
	if answers := harness.Received[protocol.ClassResponse](ann); len(answers) != 1 {
		t.Errorf("the selection screen got %v", answers)
	}
}

func TestLivingPlayerOnTheSelectionScreenGetsAnAnswer(t *testing.T) {
	h, ann, _ := newPair(t, "")
	ann.Send(&protocol.RequestClass{})
	h.Net.Run(3 * time.Second)
	ann.StandAt(geom.Vec3{X: 1})
	ann.Send(&protocol.RequestClass{}) // both were only late
	expectHeard(h, "")
	h.Net.Run(3 * time.Second)
	h.Do(ann.Spawn(0))
	expectHeard(h, "Death(0,65535,255) Spawn(0)")
}

func TestFightIsReportedAfterItsEnd(t *testing.T) {
	h, ann, bob := newPair(t, "")
	bob.StandAt(geom.Vec3{X: 900})
	ann.StandAt(geom.Vec3{})
	h.Expect(`[IsPlayerStreamedIn(0, 1), IsPlayerStreamedIn(1, 0)]`, "[false,false]")
	ann.Send(&protocol.Damage{Taken: true, Player: 1, Amount: 9, Weapon: 34})
	ann.Send(&protocol.Death{Killer: 1, Reason: 34})
	shot := &protocol.BulletSync{Weapon: 24, HitKind: 1, HitID: 1, Origin: geom.Vec3{X: float32(math.NaN())}}
	ann.Send(shot)
	expectHeard(h, "TakeDamage(0,1,9,34,3) Death(0,1,34) WeaponShot(0,24,1,1,0,0,0)")

	h.Net.Run(11 * time.Second)
	ann.Send(&protocol.BulletSync{Weapon: 24})
	ann.Send(&protocol.Spawn{})
	ann.Send(shot)
	ann.Send(&protocol.Death{Killer: 1, Reason: 34})
	expectHeard(h, "Spawn(0) Death(0,65535,34)")
}

func TestSkinSetWhileDyingAppliesAtTheSpawn(t *testing.T) {
	h, ann := newPlayer(t, client.PC, `OnPlayerDeath((id) => SetPlayerSkin(id, 50));`)
	h.Do(ann.Die())
	harness.Equal(t, harness.Received[protocol.SetPlayerSkin](ann))
	h.Net.Run(4 * time.Second)
	h.Expect(`GetPlayerSkin(0)`, "50")
	harness.Equal(t, []int{ann.View().Self.Skin}, 50)
}

func TestAnOddValueDoesNotDropItsMessage(t *testing.T) {
	h, ann, bob := newPair(t, "")
	nan := float32(math.NaN())
	bob.Forget()
	ann.Send(&protocol.OnFootSync{
		Pos: geom.Vec3{X: 7}, Health: 100, Weapon: 60, UpDown: 300, Velocity: geom.Vec3{Y: 101}, Rot: geom.Quat{W: nan}, SurfOffset: geom.Vec3{X: nan},
	})
	relayed := harness.Received[protocol.RelayedOnFootSync](bob)
	if len(relayed) != 1 || relayed[0].Pos.X != 7 || relayed[0].Weapon != 0 || relayed[0].UpDown != 128 || relayed[0].Velocity != (geom.Vec3{}) {
		t.Errorf("Bob got %+v", relayed)
	}
	ann.Send(&protocol.BulletSync{Weapon: 24, HitKind: 3, HitID: 9, HitPos: geom.Vec3{X: 1}})
	ann.Send(&protocol.Chat{Text: "a\tb\x00"})
	expectHeard(h, "WeaponShot(0,24,0,65535,1,0,0) Text(0,a b)")
}

func TestAndroidWeaponsHaveNoTargets(t *testing.T) {
	h, _ := newPlayer(t, client.Android, "")
	h.Expect(`GivePlayerWeapon(0, 1, 1); GivePlayerWeapon(0, 24, 7)`, "true")
	h.Expect(`[GetPlayerWeaponData(0, 0), GetPlayerWeaponData(0, 2)]`, `[{"weapon":1,"ammo":1},{"weapon":24,"ammo":7}]`)
}

func TestLongTextsArriveWhole(t *testing.T) {
	h, ann := newPlayer(t, client.Android, "")
	long := strings.Repeat("x", 200)
	h.Do(ann.Say(long))
	expectHeard(h, "Text(0,"+long+")")
	h.Expect(`void ShowDialog(0, { style: "input", body: "?" }).then((answer) => heard.push(answer.text))`, "undefined")
	h.Do(ann.AnswerDialog(true, 0, long))
	expectHeard(h, long)
}

func TestEveryAnswerEndsItsDialog(t *testing.T) {
	h, ann := newPlayer(t, client.PC, `OnDialogResponse((...args) => void heard.push(args.join()));`)
	for _, body := range []string{`h\na\nb\nc`, `h`} { // the second is closed with the row of the first
		h.Expect(fmt.Sprintf(`ShowPlayerDialog(0, 1, 5, "", "%s", "", "")`, body), "true")
		h.Do(ann.AnswerDialog(true, 2, ""))
	}
	h.Expect(`ShowPlayerDialog(0, 1, 2, "", "a", "", "")`, "true")
	ann.Send(&protocol.DialogResponse{Dialog: 1, Button: 1, Item: 1})
	expectHeard(h, "0,1,1,2,c 0,1,1,-1, 0,1,0,-1,")
	if d := ann.View().Dialog; d != nil {
		t.Errorf("Ann still has %+v", d)
	}
}

func TestClientsThatJoinTogetherGetTheIDsThatTheyHeard(t *testing.T) {
	h := harness.New(t, `OnPlayerJoining(() => new Promise((done) => setTimeout(done, 500 * Math.random())));`)
	heard := map[netip.AddrPort]int{}
	h.Net.Tap = func(from, to netip.AddrPort, data []byte) bool {
		const accepted = 34
		var d raknet.Datagram
		if from == harness.Addr && !raknet.IsOffline(data) && d.Decode(data) == nil {
			for _, m := range d.Messages {
				if m.Body[0] == accepted {
					heard[to] = int(m.Body[7])
				}
			}
		}
		return true
	}
	var bots []*harness.Bot
	for _, name := range []string{"Ann", "Bob", "?", "Cat", "Dan", "Eve"} {
		bots = append(bots, h.Connect(client.Options{Name: name}))
	}
	h.Net.Run(time.Second)
	refused := bots[2]
	bots[2] = h.Join("Fay")
	for _, b := range bots {
		harness.Equal(t, []int{b.ID()}, heard[b.Machine.Addr()])
	}
	harness.Equal(t, []int{bots[2].ID()}, heard[refused.Machine.Addr()])
}

func TestCrashedClientIsBackWithinTwoSeconds(t *testing.T) {
	h := harness.New(t, recorderScript, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 })
	crashed := h.Join("Ann")
	crashed.Machine.Detach()
	ann := h.ConnectFrom(crashed.Machine.Addr(), client.Options{Name: "Ann"})
	h.Net.Run(2 * time.Second)
	harness.Equal(t, []int{ann.ID()}, 0)
	expectHeard(h, "Disconnect(0,0)")
}
