package scripts

import "testing"

func TestContainedLeaksSideBySideCannotGrow(t *testing.T) {
	if !inLimitedProcess(t) {
		return
	}
	h := growLeak(t, `globalThis.db = system.state("db", () => ({ accounts: {}, chat: [], kills: [], fed: 0 }));
		globalThis.other = system.state("other", () => []);
		globalThis.leak = { push(item) { [db.chat, db.kills, db.chat, other][db.fed++ % 4].push(item) } };`,
		`system.state("db") with system.state("other") fills script.memory`)
	for _, list := range []string{"db.chat", "db.kills", "other"} {
		h.ExpectThrow(list+".push(1)", "not extensible")
	}
	h.Expect(`[db.accounts.ann = 5, kept.more = 1]`, `[5,1]`)
}
