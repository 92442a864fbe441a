package swarm

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

func TestCrowdCountsEverySyncOnce(t *testing.T) {
	r := benchRig(t)
	r.Net.Conditions.Duplicate = 0.1
	report := r.run(Crowd, 10)
	y := report.Syncs
	between(t, "sent", y.Sent, 599, 601)
	harness.Equal(t, []int64{y.Expected, y.Received, y.Lost}, 9*y.Sent, 9*y.Sent, 0)
	harness.Equal(t, []Range{y.InView}, Range{9, 9, 9})
	between(t, "the median age", y.Age.P50, 2, 15)
	between(t, "commands", report.Commands.Answered, 193, 195)
	between(t, "the median round trip", report.Commands.RoundTrip.P50, 1.99, 2.01)
	r.Settle()
	r.Expect("GetPlayers()", "[]")
}

func TestLossAndDelayAreThoseOfTheNetwork(t *testing.T) {
	r := benchRig(t)
	r.Net.Conditions.Delay, r.Net.Conditions.Loss = 40*time.Millisecond, 0.05
	y := r.run(Crowd, 10, "% of the syncs never arrived").Syncs
	between(t, "the share lost on two ways", float64(y.Lost)/float64(y.Expected), 0.07, 0.13)
	between(t, "the median age", y.Age.P50, 80, 95)
}

func TestAStallOfTheServerCannotHide(t *testing.T) {
	r := benchRig(t)
	r.midway = func() { r.Machine.Stall(500 * time.Millisecond) }
	e := r.run(Echo, 5).Echoes
	between(t, "answered", e.Answered, 149, 151)
	// A quarter of the requests fell into it, and waited from 0 to 500 ms.
	between(t, "p50", e.RoundTrip.P50, 1.99, 2.01)
	between(t, "p90", e.RoundTrip.P90, 280, 320)
	between(t, "max", e.RoundTrip.Max, 480, 505)
}

// A server relays only the newest syncs after a stall, so their ages are fine.
func TestAStallThatOnlyCostsSyncIsNamed(t *testing.T) {
	r := benchRig(t)
	r.midway = func() { r.Machine.Stall(500 * time.Millisecond) }
	r.run(Scenario{Movement: OneSpot}, 4, "% of the syncs never arrived")
}

func TestARequestThatIsPassedOverCountsWithItsWait(t *testing.T) {
	r := newRig(t, `let n = 0;
		HandleCustomRPC(200, (rpc) => { if (++n % 2) SendCustomRPC(rpc.playerid, 201, rpc.payload); });`)
	e := r.run(Echo, 1, "15 of 30 echoes did not come back").Echoes
	between(t, "p90", e.RoundTrip.P90, 68, 70) // until the next one's answer
}

func TestAStallOfTheToolIsCountedAndConfessed(t *testing.T) {
	r := benchRig(t)
	r.midway = func() { r.net.frozen = 500 * time.Millisecond }
	e := r.run(Echo, 5, "the tool itself was the limit: it was").Echoes
	between(t, "answered", e.Answered, 149, 151)
	between(t, "p90", e.RoundTrip.P90, 275, 320)
}

func TestAToolThatIsAlwaysBehindSendsLess(t *testing.T) {
	r := benchRig(t)
	r.midway = func() { r.net.sluggish = 100 * time.Millisecond }
	y := r.run(Crowd, 4, "the tool itself was the limit: it was", "% of the syncs never arrived").Syncs
	between(t, "sent, of 240", y.Sent, 120+35, 120+80)
}

func TestCity(t *testing.T) {
	report := benchRig(t).run(City, 48)
	y := report.Syncs
	between(t, "the fewest in view", y.InView.Min, 20, 35)
	between(t, "the most in view", y.InView.Max, 35, 46)
	harness.Equal(t, []int64{int64(y.Drivers), y.Lost}, 24, 0)
	between(t, "echoes", report.Echoes.Answered, 191, 193)
	between(t, "listeners of a line", report.Traffic.ChatReceived/report.Traffic.ChatSent, 20, 46)
}

func TestTheViewInACityDoesNotGrowWithIt(t *testing.T) {
	for _, bots := range []int{100, 1000} {
		r := newRoutes(RingRoad, bots)
		for _, at := range []moment{0, 7 * time.Second, time.Hour} {
			for viewer := 0; viewer < bots; viewer += 37 {
				here, _, _ := r.place(&bot{index: viewer}, at)
				seen := -1
				for i := range bots {
					if there, _, _ := r.place(&bot{index: i}, at); here.DistSq(there) < streamDistance*streamDistance {
						seen++
					}
				}
				between(t, "in view", seen, 30, 40)
			}
		}
	}
}

func TestChurn(t *testing.T) {
	r := newRig(t, spawnOnly+`globalThis.left = []; OnPlayerDisconnect((id, reason) => { left.push(reason); });`)
	between(t, "joins", r.run(Churn, 6).Joins.Succeeded, 6, 7)
	r.Settle()
	r.Expect("[left.length >= 18, left.every((reason) => reason === 1)]", "[true,true]")
}

func TestChurnDoesNotTimeTheFirstStayAsAJoin(t *testing.T) {
	r := newRig(t, spawnOnly)
	r.config = func(c *Config) { c.Warmup = 0 }
	between(t, "the longest join", r.run(Churn, 6).Joins.Time.Max, 1, 100)
}

func TestAServerWhoseProcessEndsFailsTheRun(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux")
	}
	process := exec.Command("sleep", "600")
	harness.Must(t, process.Start())
	end := func() { _, _ = process.Process.Kill(), process.Wait() }
	t.Cleanup(end)
	r := benchRig(t)
	r.config, r.midway = func(c *Config) { c.PID = process.Process.Pid }, end
	if report, err := r.try(Echo, 1); report == nil || err == nil || !strings.Contains(err.Error(), "no such process") {
		t.Errorf("got %v, with the report %v", err, report)
	}
}

func TestAnyGamemodeWillDoAndWhatItLacksIsNamed(t *testing.T) {
	report := newRig(t, spawnOnly).run(City, 4, "no echo came back", `did not answer "/car 411"`)
	between(t, "commands answered as unknown", report.Commands.Answered, 140, 160)
}

func TestWarnings(t *testing.T) {
	for name, c := range map[string]struct {
		script   string
		warnings []string
	}{
		"silent commands": {`OnPlayerCommandText(() => true);`, []string{`should answer "/ping N"`}},
		"held sync":       {`OnPlayerUpdate(() => false);`, []string{"no sync was relayed"}},
		"other worlds":    {`OnPlayerSpawn((id) => { SetPlayerVirtualWorld(id, id % 2); });`, []string{"only 1 of the 3 others"}},
		"a kick":          {`setTimeout(() => Kick(0), 1000);`, []string{"1 bots were disconnected: the server closed the connection"}},
	} {
		t.Run(name, func(t *testing.T) { newRig(t, spawnOnly+c.script).run(Crowd, 4, c.warnings...) })
	}
	t.Run("full", func(t *testing.T) {
		r := newRig(t, spawnOnly, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 2 })
		r.run(Crowd, 4, "2 joins failed: the server is full")
	})
}

func TestRunsThatMeasureNothingFail(t *testing.T) {
	for want, c := range map[string]struct {
		script   string
		scenario Scenario
	}{
		"did not let the bot spawn":  {`OnPlayerRequestSpawn(() => false);`, Crowd},
		"the server answers no echo": {``, Echo},
		"every bot was disconnected": {`setTimeout(() => GetPlayers().forEach((id) => Kick(id)), 3000);`, Crowd},
	} {
		t.Run(want, func(t *testing.T) {
			if _, err := newRig(t, spawnOnly+c.script).try(c.scenario, 2); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
		})
	}
}
