package scripts

import (
	"testing"

	"knight/internal/dev/harness"
)

// The values are those of Node.js 20, but for the form of a date.
func TestTimeZonesSortingAndCaseFollowTheirArguments(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	h.Expect(`new Date("2024-07-05T22:30:00Z").toLocaleString(undefined, { timeZone: "Europe/Warsaw" })`, `"07/06/2024, 00:30:00"`)
	h.Expect(`new Date("2024-01-05T02:30:00Z").toLocaleDateString([], { timeZone: "America/Sao_Paulo" })`, `"01/04/2024"`)
	h.Expect(`[0, NaN].map((n) => new Date(n).toLocaleTimeString([], { timeZone: "UTC" }))`, `["00:00:00","Invalid Date"]`)
	h.Expect(`["i".toLocaleUpperCase("tr"), "I".toLocaleLowerCase(["tr"]), "i".toLocaleUpperCase()]`, `["İ","ı","I"]`)
	h.Expect(`["de", "sv"].map((locale) => "ä".localeCompare("z", locale))`, `[-1,1]`)
	h.Expect(`["a10", "a9", "a100", "a0", "a"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true }))`, `["a","a0","a9","a10","a100"]`)
	h.Expect(`["base", "accent", "variant"].map((sensitivity) => ["A", "á"].map((b) => "a".localeCompare(b, "en", { sensitivity })))`,
		`[[0,0],[0,-1],[-1,-1]]`)
	h.Expect(`[(1234.5).toLocaleString(), [1, 2n].toLocaleString()]`, `["1234.5","1,2"]`)
	h.ExpectLogged(0, "ignores")
}

func TestWhatALocaleMethodIgnoresGetsOneWarning(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{
		`(1234).toLocaleString("en-US")`:                               `the locale`,
		`5n.toLocaleString(undefined, { style: "currency" })`:          `the option style`,
		`[1].toLocaleString("de")`:                                     `the locale`,
		`Uint8Array.of(1).toLocaleString("de")`:                        `the locale`,
		`new Date().toLocaleDateString("ru-RU", { month: "long" })`:    `and the option month`,
		`new Date().toLocaleString([], { timeZone: "Europe/Moskva" })`: `the unknown time zone`,
		`"a".localeCompare("b", "en", { caseFirst: "upper" })`:         `the option caseFirst`,
		`"a".toLocaleUpperCase("not a locale")`:                        `the locale`,
	} {
		h := harness.New(t, "\nfor (let i = 0; i < 3; i++) "+code)
		h.ExpectLogged(1, "main.js:2", "ignores", want)
	}
}
