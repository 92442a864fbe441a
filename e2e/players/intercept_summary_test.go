package players

import "testing"

func TestEachFilterOfChangesKeepsItsOwnPast(t *testing.T) {
	s := newScene(t, `
		globalThis.seen = [];
		const watch = (name, field) => InterceptSync("OnFootSync", (id, m) => { if (id === 0) seen.push(name + m.weapon) }, { changed: [field] });
		globalThis.begin = () => { globalThis.a = watch("a", "weapon"); watch("b", "weapon"); watch("c", "armour") };`)
	send := func(weapon uint8, want string) {
		t.Helper()
		s.ann.Send(holding(weapon))
		s.Expect(`seen.splice(0).join(" ")`, `"`+want+`"`)
	}
	s.Eval(`begin()`)
	send(24, "a24 b24 c24")
	send(24, "")
	s.Eval(`a.enabled = false`)
	send(25, "b25")
	send(25, "")
	s.Eval(`a.enabled = true`)
	send(25, "a25")
	send(25, "")
	send(24, "a24 b24")
}
