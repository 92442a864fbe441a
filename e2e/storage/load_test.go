package storage

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/server/simulated"
	"knight/internal/service/storage"
)

const countsStarts = `
system.start(() => Store.update("starts", (n) => n + 1));
OnPlayerDisconnect((id) => { Store.set(GetPlayerName(id), "saved"); });`

func TestReloadIsRepeatedAfterAnOutage(t *testing.T) {
	for name, fault := range map[string]storage.Fault{"locked": locked, "away": away, "slow": {Delay: 3 * time.Second}} {
		for _, d := range []time.Duration{9 * time.Second, 3 * time.Minute} {
			t.Run(name+" "+d.String(), func(t *testing.T) {
				s := newPlace(t).start(countsStarts)
				s.AllowErrors()
				ann := s.Join("Ann")
				s.fault(fault, d)
				s.Save(source(countsStarts + `globalThis.edited = true;`))
				s.Net.Run(d + 40*time.Second)
				s.Expect("[globalThis.edited, GetPlayers()]", "[true,[0]]")
				harness.Must(t, ann.Err())
				if s.World.Paused() || s.World.Meters.Failure != nil {
					t.Errorf("paused: %v, failure: %v", s.World.Paused(), s.World.Meters.Failure)
				}
			})
		}
	}
}

func TestAMistakeIsNotRepeated(t *testing.T) {
	s := newPlace(t).start(countsStarts)
	s.AllowErrors()
	s.Save(source(countsStarts + `system.start(() => DB.exec~delete from nowhere~);`))
	s.Net.Run(10 * time.Minute)
	s.ExpectLogged(1, "reload failed")
}

func TestFirstLoadAndMigrationWaitForTheDatabase(t *testing.T) {
	p := newPlace(t)
	h, err := harness.Try(t, source(countsStarts), p.option, func(s *harness.Setup) {
		s.BeforeStart = func(s *simulated.Server) {
			s.Services.Storage.Simulate(away)
			s.World.Background.After(time.Minute, func() { s.Services.Storage.Simulate(healthy) })
		}
	})
	harness.Must(t, err)
	h.AllowErrors()
	s := server{h, t}
	s.fault(locked, 30*time.Second)
	s.Write("migrations/2.sql", "create table later (n integer)")
	s.Reload()
	s.Net.Run(time.Minute + 10*time.Second)
	s.is(`[await Store.get("starts"), await DB.query~select * from later~]`, "[2,[]]")
}

func TestFirstLoadDoesNotWaitForADamagedFile(t *testing.T) {
	p := newPlace(t)
	harness.Must(t, os.WriteFile(filepath.Join(p.dir, storage.FileName), []byte("This is not a database, and never was one."), 0o600))
	_, err := harness.Try(t, source(countsStarts), p.option)
	if storage.CodeOf(err) != storage.Unavailable {
		t.Errorf("got %v", err)
	}
}

func TestReloadWaitsForUpdatesThatAnOutageHoldsUp(t *testing.T) {
	s := newPlace(t).start("")
	s.fault(away, 5*time.Minute)
	s.begin(`Store.update("n", () => 1)`)
	s.Save(source(`globalThis.edited = true;`))
	s.Net.Run(4 * time.Minute)
	s.Expect("globalThis.edited", "undefined") // and the game is not paused
	s.Net.Run(2 * time.Minute)
	s.is(`[edited, await Store.get("n")]`, "[true,1]")
}

func TestAnOldVersionsCallsLeaveRoom(t *testing.T) {
	s := newPlace(t).start("")
	s.fault(away, 30*time.Second)
	s.begin(`globalThis.fill = () => { for (let i = 0; i < 10000; i++) Store.set("old", i); }`)
	for range 5 {
		s.begin(`fill()`)
	}
	s.is(`Store.set("old", -1)`, `"queue_full"`)
	s.Save(source(`Store.set("new", 1);`))
	s.Net.Run(40 * time.Second)
	s.ExpectLogged(1, "gamemode reloaded")
	s.is(`[await Store.get("old"), await Store.get("new")]`, "[9999,1]")
}

func TestAnOldVersionsWritesFinishWithoutIt(t *testing.T) {
	s := newPlace(t).start("")
	s.fault(away, time.Hour)
	s.begin(`Store.set("a", 1); DB.exec~insert into nowhere values (1)~`)
	s.Reload()
	s.Net.Run(time.Hour + time.Minute)
	s.ExpectLogged(1, "a write failed after its gamemode had ended", "nowhere")
	s.is(`Store.get("a")`, "1")
}

func TestStopWithoutAVersion(t *testing.T) {
	stranded := func(p place, outage time.Duration) server {
		s := p.start(countsStarts)
		s.AllowErrors()
		s.Join("Ann")
		s.Join("Bob")
		s.fault(locked, outage)
		s.Reload()
		s.Until("both versions to fail", func() bool { return s.Logged("no gamemode is running") > 0 })
		return s
	}
	t.Run("loads one", func(t *testing.T) {
		p := newPlace(t)
		stranded(p, 50*time.Second).stop(0)
		p.start("").is(`[await Store.get("Ann"), await Store.get("Bob")]`, `["saved","saved"]`)
	})
	t.Run("gmx runs the disconnect handlers too", func(t *testing.T) {
		s := stranded(newPlace(t), 50*time.Second)
		s.Console("gmx")
		s.Until("the restart", func() bool { return s.Logged("gamemode restarted") > 0 })
		s.is(`[await Store.get("Ann"), await Store.get("Bob")]`, `["saved","saved"]`)
	})
	t.Run("counts the players if none loads", func(t *testing.T) {
		s := stranded(newPlace(t), time.Hour)
		s.stop(2)
		s.ExpectLogged(1, "saves were lost", "lost=2")
	})
}
