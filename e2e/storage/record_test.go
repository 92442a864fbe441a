package storage

import (
	"testing"
	"time"

	"knight/client"
	"knight/internal/service/storage"
)

const scores = `
globalThis.loads = 0;
globalThis.stats = Store.playerRecord("stats", () => ({ score: 0 }), {
  onLoad: (id, record) => { loads++; SetPlayerScore(id, record.score); },
  onSave: (id, record) => { record.score = GetPlayerScore(id); },
});`

const storedScore = `(await Store.get("stats:ann")).score`

func withStoredScore(t *testing.T, script string) (place, server) {
	p := newPlace(t)
	s := p.start(script)
	s.is(`Store.set("stats:ann", { score: 5000 })`, "null")
	return p, s
}

func TestRecordIsNotSavedBeforeItHasLoaded(t *testing.T) {
	for name, script := range map[string]string{
		"a kick":               scores + `OnPlayerConnect((id) => Kick(id));`,
		"onLoad throws":        `Store.playerRecord("stats", () => ({}), { onLoad() { throw new Error("no"); }, onSave(id, r) { r.score = 0; } });`,
		"onLoad has not ended": `Store.playerRecord("stats", () => ({}), { onLoad: () => new Promise(() => {}), onSave(id, r) { r.score = 0; } });`,
		"load is not called":   `Store.playerRecord("stats", () => ({ score: 0 }), { manual: true, onSave(id, r) { r.score = 0; } });`,
	} {
		t.Run(name, func(t *testing.T) {
			p, s := withStoredScore(t, script)
			s.AllowErrors()
			s.Connect(client.Options{Name: "Ann"})
			s.Net.Run(time.Minute)
			s.Reload()
			s.stop(0)
			p.start("").is(storedScore, "5000")
		})
	}
}

func TestRecordThatIsNoObjectIsLeftAlone(t *testing.T) {
	s := newPlace(t).start(scores)
	s.AllowErrors()
	s.is(`Store.set("stats:ann", 7)`, "null")
	ann := s.Join("Ann")
	s.ExpectLogged(1, "main.js:3", "a record must be an object")
	s.is(`stats.load(0)`, "null")
	ann.Close()
	s.Settle()
	s.is(`Store.get("stats:ann")`, "7")
}

func TestRecordIsSavedAtEachOccasion(t *testing.T) {
	const fine = `OnPlayerDisconnect((id) => SetPlayerScore(id, GetPlayerScore(id) + 1000));`
	p, s := withStoredScore(t, scores+fine)
	ann := s.Join("ANN")
	s.Expect("[GetPlayerScore(0), stats(0), stats(1), SetPlayerScore(0, 1)]", `[5000,{"score":5000},null,true]`)
	s.Net.Run(30 * time.Second)
	s.is(storedScore, "1")

	s.begin("SetPlayerScore(0, 2)")
	s.Save(source(`globalThis.loads = 0; globalThis.stats = Store.playerRecord("stats", () => ({ score: 0, added: true }), {
  onLoad: (id, record) => { loads++; SetPlayerScore(id, record.score); }, onSave: (id, record) => { record.score = GetPlayerScore(id); } });
OnPlayerResume((id) => { globalThis.resumed = stats(id); });` + fine))
	s.is("[resumed, loads, "+storedScore+"]", `[{"score":2,"added":true},0,2]`)
	s.is("(SetPlayerScore(0, 3), await stats.save(0), "+storedScore+")", "3")

	s.Console("gmx")
	s.Net.Run(13 * time.Second)
	s.Expect("[GetPlayerScore(0), loads]", "[1003,1]")
	ann.Close()
	s.Settle()
	s.is("[stats(0), "+storedScore+"]", "[null,2003]")
	s.Join("Ann")
	s.stop(0)
	p.start("").is(storedScore, "3003")
}

func TestQuickReconnectSeesTheLastSave(t *testing.T) {
	for name, fault := range map[string]storage.Fault{"locked": locked, "away": away} {
		t.Run(name, func(t *testing.T) {
			_, s := withStoredScore(t, scores)
			ann := s.Join("Ann")
			s.begin("SetPlayerScore(0, 6000)")
			s.fault(fault, 90*time.Second)
			ann.Close()
			s.Settle()
			s.Join("Ann")
			s.Reload()
			s.Net.Run(80 * time.Second)
			s.Expect("stats(1)", "null")
			s.ExpectThrow("stats.save(1)", "not loaded")
			s.is("[await stats.load(1), GetPlayerScore(1)]", `[{"score":6000},6000]`)
		})
	}
}

func TestOneKeyHasOnePlayer(t *testing.T) {
	_, s := withStoredScore(t, scores)
	first := s.Join("Ann")
	s.begin(`SetPlayerName(0, "Renamed"); SetPlayerScore(0, 7)`)
	s.Join("Ann")
	s.Expect("stats(1)", "null")
	first.Close()
	s.is("stats.load(1)", `{"score":7}`)
}

func TestRecordUnderANameThatTheScriptChooses(t *testing.T) {
	p := newPlace(t)
	s := p.start(`globalThis.bank = Store.playerRecord("bank", () => ({ money: 1 }), { manual: true, name: (id) => 40 + id });
try { Store.playerRecord("bank", () => ({})); } catch (e) { globalThis.twice = e.message; }`)
	s.Join("Ann")
	s.is(`[bank(0), (await bank.load(0)).money++, await bank.load(5), twice.includes("call it once")]`, "[null,1,null,true]")
	s.ExpectThrow(`Store.playerRecord("late", () => ({}))`, "top level")
	s.stop(0)
	p.start("").is(`Store.get("bank:40")`, `{"money":2}`)
}

func TestRecordThatCannotBeStoredIsCounted(t *testing.T) {
	_, s := withStoredScore(t, scores)
	s.AllowErrors()
	s.Join("Ann")
	s.begin("stats(0).f = () => {}")
	s.stop(1)
}
