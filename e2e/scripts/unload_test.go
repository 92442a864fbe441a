package scripts

// What an unloaded script leaves on clients.

import (
	"strconv"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

// sent returns a function that counts the messages of a type that match.
func sent[M any, P interface {
	*M
	protocol.Message
}](matches func(*M) bool) func(*harness.Bot) int {
	return func(bot *harness.Bot) (n int) {
		for _, m := range harness.Received[M, P](bot) {
			if matches == nil || matches(&m) {
				n++
			}
		}
		return n
	}
}

func TestUnloadingUndoesWhatAScriptShowedUnlessAnotherHasSetItSince(t *testing.T) {
	effects := map[string]func(*harness.Bot) int{
		`SetPlayerCheckpoint(0, 1, 2, 3, 4)`:                  sent[protocol.DisableCheckpoint](nil),
		`SetPlayerRaceCheckpoint(0, 0, 1, 2, 3, 4, 5, 6, 7)`:  sent[protocol.DisableRaceCheckpoint](nil),
		`SetPlayerMapIcon(0, 7, 1, 2, 3, 5, 0)`:               sent[protocol.RemoveMapIcon](nil),
		`ShowPlayerDialog(0, 9, 0, "a", "b", "c", "")`:        sent(func(m *protocol.ShowDialog) bool { return m.Dialog == -1 }),
		`SetPlayerCameraPos(0, 1, 2, 3)`:                      sent[protocol.SetCameraBehindPlayer](nil),
		`TogglePlayerControllable(0, false)`:                  sent(func(m *protocol.TogglePlayerControllable) bool { return m.On }),
		`TogglePlayerSpectating(0, true)`:                     sent(func(m *protocol.ToggleSpectating) bool { return !m.On }),
		`SelectTextDraw(0, -1)`:                               sent(func(m *protocol.SelectTextDraw) bool { return *m == protocol.SelectTextDraw{} }),
		`SelectObject(0)`:                                     sent[protocol.CancelEdit](nil),
		`PlayAudioStreamForPlayer(0, "http://example.com/a")`: sent[protocol.StopAudioStream](nil),
		`SetPlayerWorldBounds(0, 9, 0, 9, 0)`:                 sent(func(m *protocol.SetWorldBounds) bool { return m.MaxX == 20000 }),
		`SetPlayerWeather(0, 8)`:                              sent(func(m *protocol.SetWeather) bool { return m.Weather == 10 }),
		`SetPlayerTime(0, 3, 30)`:                             sent(func(m *protocol.SetPlayerTime) bool { return m.Hour == 12 }),
		`TogglePlayerClock(0, true)`:                          sent(func(m *protocol.ToggleClock) bool { return !m.On }),
		`DisableRemoteVehicleCollisions(0, true)`:             sent(func(m *protocol.DisableVehicleCollisions) bool { return !m.Disable }),
		`ShowPlayerNameTagForPlayer(0, 1, false)`:             sent(func(m *protocol.ShowNameTag) bool { return m.Show }),
		`GameTextForAll("race", 99999, 3)`:                    sent(func(m *protocol.GameText) bool { return m.Text != "race" }),
	}
	const wear = `SetPlayerAttachedObject(0, 2, 19036, 2);`
	all := wear
	for code := range effects {
		all += code + ";"
	}
	for name, want := range map[string]int{"left by the script": 1, "set again by the gamemode": 0} {
		t.Run(name, func(t *testing.T) {
			h := harness.New(t, ``)
			ann := h.Join("Ann")
			h.Join("Bob")
			side := h.Load("side.js", all)
			side.Save(`// A later version knows nothing of them.`)
			if want == 0 {
				h.Eval(`void (() => {` + all + `})()`)
				h.Settle()
			}
			before := map[string]int{}
			for code, undone := range effects {
				before[code] = undone(ann)
			}
			side.Unload()
			for code, undone := range effects {
				if got := undone(ann) - before[code]; got != want {
					t.Errorf("%s was undone %d times, want %d", code, got, want)
				}
			}
			h.Expect(`IsPlayerAttachedObjectSlotUsed(0, 2) ? 0 : 1`, strconv.Itoa(want))
		})
	}
}

func TestUnloadingKeepsAFreezeOfTheGamemode(t *testing.T) {
	h := harness.New(t, ``)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Eval(`TogglePlayerControllable(0, false)`)
	side := h.Load("side.js", `TogglePlayerControllable(0, false); TogglePlayerControllable(1, false);`)
	h.Eval(`Kick(1)`)
	h.Settle()
	side.Unload()
	freed := sent(func(m *protocol.TogglePlayerControllable) bool { return m.On })
	harness.Equal(t, []int{freed(ann), freed(bob)}, 0, 0)
}

func TestUnloadingSavesWhatSystemStopDidToPlayersRecords(t *testing.T) {
	const code = `const points = Store.playerRecord("points", () => ({ n: 0 }));
OnPlayerText((playerid) => console.log("points", points(playerid).n));
system.stop(() => { points(0).n += 5; });`
	h := harness.New(t, ``)
	ann := h.Join("Ann")
	h.Load("side.js", code).Unload()
	h.Load("side.js", code)
	h.Do(ann.Say("how many?"))
	h.ExpectLogged(1, "points 5")
}
