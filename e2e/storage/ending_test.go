package storage

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
)

// tickScript lets a function wait while timers do not run, as on a slow disk.
const tickScript = `
const tick = () => new Promise((go) => { const h = OnRconCommand(() => { h.remove(); go(); }); });
const slowly = (key) => Store.update(key, async (n) => { await tick(); return n + 1; });`

func (s dbServer) stopWithTicks() {
	s.Machine.Post(func() {
		s.World.Background.Every(200*time.Millisecond, func() { s.Operator.Console.Run(testCaller, "tick") })
	})
	harness.Must(s.t, s.AwaitStop(s.Stop))
}

// testSavesInSteps has each save begin only when the one before has resolved.
func testSavesInSteps(_ *testing.T, p database) {
	s := p.start(tickScript + `
OnPlayerDisconnect(async () => { for (let i = 0; i < 20; i++) await slowly("left"); });
system.stop(() => { void (async () => { for (let i = 0; i < 20; i++) await slowly("stopped"); })(); });`)
	s.Join("Ann")
	s.stopWithTicks()
	p.start("").run(`is([await Store.get("left"), await Store.get("stopped")], [20, 20])`)

	s = p.start(tickScript + `OnPlayerDisconnect(async () => { for (;;) await slowly("endless"); });`)
	s.AllowErrors()
	s.Join("Ann")
	s.stopWithTicks()
	s.ExpectLogged(1, "Store.update", "storage.stop_wait has passed", "name=Ann")
	s.ExpectLogged(1, "saves were lost", "lost=1")
}

// testSavesBehindAStall has a transaction that awaits what will never come.
func testSavesBehindAStall(t *testing.T, p database) {
	s := p.start(`OnPlayerDisconnect((id) => { Store.update(GetPlayerName(id), () => "saved"); });`)
	s.AllowErrors()
	s.Join("Ann")
	s.run(`for (const key of ["a", "b"]) Store.update(key, never).catch((e) => console.log("rejected", e.code))`)
	harness.Must(t, s.AwaitStop(s.Stop))
	s.ExpectLogged(2, "rejected aborted")
	s.ExpectLogged(1, "saves were lost", "lost=2")
	p.start("").run(`is((await Store.list()).entries, [{ key: "Ann", value: "saved" }])`)
}

func TestSlowCallsInATransactionAreWarnedOf(t *testing.T) {
	t.Parallel()
	s := newDatabase(t, "").start(`
globalThis.slow = () => Promise.allSettled([
  ShowDialog(0, { body: "" }), fetch("https://hooks.example"), Password.verify("a", "b"), Cluster.request("a"), Cluster.findPlayer("a"),
]);`)
	s.run(`await slow(); let later; await DB.transaction(() => { later = sleep(20).then(slow); }); await later;`)
	s.ExpectLogged(0, "inside a transaction")
	s.run(`await DB.transaction(slow)`)
	for _, name := range []string{"ShowDialog", "fetch", "Password.verify", "Cluster.request", "Cluster.findPlayer"} {
		s.ExpectLogged(1, "main.js:", name+" is called inside a transaction")
	}
}
