package storage

import (
	"testing"
	"time"

	"knight/internal/service/storage"
)

func TestWritesOutlastAnOutage(t *testing.T) {
	for name, fault := range map[string]storage.Fault{"locked": locked, "away": away} {
		t.Run(name, func(t *testing.T) {
			s := newPlace(t).start(`OnPlayerDisconnect(async () => { await Store.set("left", (await Store.get("k")) + 1); });`)
			ann := s.Join("Ann")
			s.fault(fault, 10*time.Second)
			s.is(`Store.set("k", 1)`, "null")

			s.fault(fault, 5*time.Minute)
			s.begin(`Store.update("k", (n) => n + 1); DB.exec~insert into log values (1, 'kept')~; Store.delete("none");
Store.set("k", 100).catch((e) => console.log("rejected", e.code));`)
			ann.Close()
			s.is(`DB.exec~insert into log values (2, 'rejected')~`, `"unavailable"`)
			s.ExpectLogged(1, "rejected unavailable")
			// It must not pass the update, though the later write of its key has gone.
			s.is(`Store.get("k")`, `"unavailable"`)
			s.Net.Run(5 * time.Minute)
			s.is(`[await Store.get("k"), await Store.get("left"), `+logged+`]`, `[2,3,"kept"]`)
		})
	}
}

func TestAWriteThatNeverFitsLetsOthersPass(t *testing.T) {
	s := newPlace(t).start("")
	s.AllowErrors()
	s.is(`void await DB.exec~pragma max_page_count = 20~`, "null")
	s.begin(`Store.set("a", 1); Store.set("huge", new Uint8Array(200000)); Store.set("b", 2)`)
	s.Net.Run(time.Minute)
	s.is(`(await Store.list()).entries.map((entry) => entry.key)`, `["a","b"]`)
	s.ExpectLogged(1, "unhandled rejection", "full")
}

const savesInSteps = `
let n = 0;
OnPlayerDisconnect(async (id) => {
  const name = GetPlayerName(id);
  await Store.update(name, async (visits) => visits + 1);
  await DB.exec~insert into log values (${n++}, ${name + (await Store.get(name))})~;
});
system.stop(async () => { await Store.get("Ann"); await DB.exec~insert into log values (${n++}, 'stop')~; });`

func TestStopWaitsOutAFault(t *testing.T) {
	for name, fault := range map[string]storage.Fault{"locked": locked, "away": away, "slow": {Delay: 2 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t)
			s := p.start(savesInSteps)
			s.Join("Ann")
			s.fault(fault, 45*time.Second)
			s.stop(0)
			if left := p.spools(); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
			p.start("").is(logged, `"Ann1,stop"`)
		})
	}
}

func TestStopIsPacedByTheQueues(t *testing.T) {
	p := newPlace(t)
	s := p.start(`OnPlayerDisconnect((id) => {
  for (let i = 1; i <= 18000; i++) Store.set(GetPlayerName(id), i);
});`)
	for _, name := range []string{"Ann", "Bob", "Cat"} {
		s.Join(name)
	}
	s.fault(storage.Fault{Delay: 20 * time.Millisecond}, time.Hour)
	s.stop(0)
	p.start("").is(`(await Store.list()).entries.map((entry) => entry.value)`, "[18000,18000,18000]")
}

func TestStopCountsWhatItCannotKeep(t *testing.T) {
	p := newPlace(t)
	s := p.start(`OnPlayerDisconnect(() => {
  Store.update("a", () => 1);
  Store.get("a").then((a) => Store.set("b", a));
  DB.exec~insert into log values (1, 'kept')~.then(({ changes }) => Store.set("c", changes));
});`)
	s.AllowErrors()
	s.Join("Ann")
	s.fault(away, time.Hour)
	if took := s.stop(3); took < time.Minute || took > 70*time.Second {
		t.Errorf("the stop took %v", took)
	}
	p.start("").is(`[(await Store.list()).entries, `+logged+`]`, `[[],"kept"]`)
}
