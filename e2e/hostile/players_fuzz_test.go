package hostile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

const (
	everyFeatureGamemode = "testdata/every_feature.js"
	// movesPerGame is large enough to be worth starting a server for.
	movesPerGame = 600
)

// meetingPoint is in sight of the vehicles of every gamemode.
var meetingPoint = geom.Vec3{X: 2042, Y: 1340, Z: 10}

// allGamemodes lists every_feature.js and then each bundled gamemode.
func allGamemodes(t testing.TB) []string {
	bundled, err := filepath.Glob("../../gamemodes/*/main.[jt]s")
	if err != nil || len(bundled) == 0 {
		t.Fatal("found no gamemode", err)
	}
	return append([]string{everyFeatureGamemode}, bundled...)
}

// FuzzHostilePlayers has two players join properly and then send mutated messages, while
// a witness judges all that reaches them. The harness fails it on a Go panic or a script error.
func FuzzHostilePlayers(f *testing.F) {
	gamemodes := allGamemodes(f)
	for i := range gamemodes {
		f.Add(uint8(i), uint64(i), []byte{})
	}
	f.Fuzz(func(t *testing.T, gamemode uint8, seed uint64, choices []byte) {
		play(t, gamemodes[int(gamemode)%len(gamemodes)], newDice(seed, choices), movesPerGame)
	})
}

// A witness to whom nothing is relayed would pass the fuzzer.
func TestHostilePlayersReachTheWitness(t *testing.T) {
	t.Parallel()
	heard := play(t, everyFeatureGamemode, newDice(100, nil), 5*movesPerGame)
	for _, m := range []protocol.Message{
		&protocol.RelayedOnFootSync{}, &protocol.RelayedDriverSync{}, &protocol.RelayedPassengerSync{},
		&protocol.RelayedAimSync{}, &protocol.RelayedBulletSync{}, &protocol.RelayedUnoccupiedSync{},
		&protocol.RelayedTrailerSync{}, &protocol.PlayerChat{}, &protocol.PlayerVehicleEvent{},
		&protocol.PlayerEnterVehicle{}, &protocol.PlayerExitVehicle{}, &protocol.SetVehicleDamage{},
		&protocol.DeathMessage{}, &protocol.GameText{}, &protocol.ShowDialog{}, &protocol.SetAttachedObject{},
	} {
		if heard[m.Kind()] == 0 {
			t.Errorf("the witness got no %T", m)
		}
	}
}

type rig struct {
	*harness.Harness
	t        *testing.T
	dice     *dice
	commands []string
	witness  *harness.Bot
	oracle   *oracle
	// sent has the last messages, for the report of a failure.
	sent []sentMessage
}

type sentMessage struct {
	player  int
	message any
	payload []byte
}

func play(t *testing.T, gamemode string, dice *dice, moves int) (heard map[protocol.Kind]int) {
	path := filepath.Base(gamemode)
	r := &rig{
		Harness: harness.New(t, "", harness.Gamemode(os.DirFS(filepath.Dir(gamemode)), path)),
		t:       t, dice: dice, commands: chatCommands[filepath.Base(filepath.Dir(gamemode))],
	}
	options := client.Options{Name: "Witness", DL: dice.oneIn(2), ClientMod: dice.oneIn(2)}
	r.witness = r.enter(options)
	r.oracle = newOracle(t, r.witness.ID(), options.DL)
	if options.ClientMod {
		mod, err := r.witness.Hello(client.ModInfo{Name: "mod"})
		r.Do(err)
		r.Do(mod.WatchStreams("buy"))
	}
	players := []*hostilePlayer{{rig: r, name: "Ann"}, {rig: r, name: "Bob"}}

	var stood time.Time
	for move := 0; move < moves; move++ {
		pick(dice, players...).move()
		r.Net.Run(pick[time.Duration](dice, 0, 10, 10, 10, 40, 40, 40, 300) * time.Millisecond)
		if r.Net.Now().Sub(stood) > time.Second { // a player's streaming runs only when they send sync
			stood = r.Net.Now()
			r.witness.Send(&protocol.OnFootSync{Pos: meetingPoint, Rot: geom.Quat{W: 1}, Health: 100})
		}
		r.judge(gamemode)
	}

	r.Net.Run(3 * time.Second)
	r.judge(gamemode)
	r.Do(r.witness.Say("still here"))
	if !slices.Contains(harness.Received[protocol.PlayerChat](r.witness), protocol.PlayerChat{Player: uint16(r.witness.ID()), Text: "still here"}) {
		t.Error("the witness can no longer chat")
	}
	return r.oracle.heard
}

// enter joins, logs in where that is asked for, and spawns.
func (r *rig) enter(options client.Options) *harness.Bot {
	bot := r.JoinAs(options)
	if d := bot.View().Dialog; d != nil && d.Style == 3 {
		r.Do(bot.AnswerDialog(true, 0, "open sesame"))
		bot.Send(&protocol.Spawn{})
	} else {
		r.Do(bot.Spawn(r.dice.below(4) & 2))
	}
	bot.StandAt(meetingPoint)
	return bot
}

func (r *rig) judge(gamemode string) {
	faults := r.oracle.judge(r.witness.Frames())
	r.witness.Forget()
	if err := r.witness.Err(); err != nil {
		faults = append(faults, "the witness lost the connection: "+err.Error())
	}
	if len(faults) == 0 {
		return
	}
	for _, s := range r.sent {
		r.t.Logf("player %d sent %s, as %.80x", s.player, show(s.message), s.payload)
	}
	r.t.Fatalf("in %s:\n%s", gamemode, strings.Join(faults, "\n"))
}

func (r *rig) remember(s sentMessage) { r.sent = append(r.sent[max(0, len(r.sent)-11):], s) }

func show(m any) string { return fmt.Sprintf("%.500s", fmt.Sprintf("%T%+[1]v", m)) }
