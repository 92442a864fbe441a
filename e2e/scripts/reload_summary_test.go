package scripts

import (
	"strings"
	"testing"

	"knight/internal/dev/harness"
)

func TestAReloadLogsWhatItKeptAndCancelled(t *testing.T) {
	const common = `AddPlayerClass(0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0); CreateObject(1000, 0, 0, 0, 0, 0, 0); const thaw = system.task("thaw", () => {});`
	h := harness.New(t, common+`
		CreateActor(7, 0, 0, 3, 0); setInterval(() => {}, 9000); thaw.after(60000, {});
		setTimeout(() => {}, 60000);
		OnPlayerConnect((id) => { setTimeout(() => {}, 60000); });
		OnPlayerConnect(async (id) => { if (id === 0) await ShowDialog(id, { style: "msgbox", title: "a", body: "b" }); });`)
	h.Join("Ann")
	h.Join("Bob")
	h.Save(common + `CreatePickup(1240, 1, 0, 0, 3); CreatePickup(1240, 1, 5, 0, 3); setTimeout(() => {}, 60000);`)
	h.ExpectLogged(1, "gamemode reloaded", "kept=1 made=2 destroyed=1 tasks=1", "3 timers (main.js:4 x2, main.js:3) and 1 dialog (main.js:5)")

	// A reload that fails has cancelled the old version's work too.
	h.AllowErrors()
	h.Save(`CreateActor(7, 0, 0, 3, 0); throw 1;`)
	h.ExpectLogged(1, "gamemode restored", "kept=3 made=0 destroyed=0", "1 timer (main.js:1)")

	h.Save(common + strings.Repeat("setTimeout(() => {}, 60000);\n", 13))
	h.Save(common)
	h.ExpectLogged(1, "13 timers (main.js:1, ", ", 3 more)")
	h.Reload()
	h.ExpectLogged(1, "cancelled=nothing")
}
