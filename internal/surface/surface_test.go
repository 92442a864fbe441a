package surface

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func factsOf(lines ...string) Facts {
	facts := Facts{}
	for _, line := range lines {
		facts[line] = true
	}
	return facts
}

func TestRecordingOnlyAdds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "kind.txt")
	for _, step := range []struct {
		facts       Facts
		record      bool
		error, file string
	}{
		{factsOf("b: 1"), false, RecordCommand + "\n+ b: 1", ""},
		{factsOf("b: 1"), true, "", "b: 1\n"},
		{factsOf("b: 1", "a: 1"), false, RecordCommand + "\n+ a: 1", "b: 1\n"},
		{factsOf("b: 1", "a: 1"), true, "", "a: 1\nb: 1\n"},
		{factsOf("a: 1"), false, "Bring back:\n- b: 1", "a: 1\nb: 1\n"},
		{factsOf("a: 1", "b: 2"), true, "Bring back:\n- b: 1\n+ b: 2", "a: 1\nb: 1\n"},
		{factsOf("b: 1", "a: 1"), false, "", "a: 1\nb: 1\n"},
	} {
		err := step.facts.Check(path, step.record)
		if (err == nil) != (step.error == "") || err != nil && !strings.HasSuffix(err.Error(), step.error) {
			t.Errorf("%v: got %v, want %q", step.facts, err, step.error)
		}
		if file, _ := os.ReadFile(path); string(file) != step.file {
			t.Errorf("%v: the file has %q, want %q", step.facts, file, step.file)
		}
	}
}

// change is an edit of some declarations, and whether it breaks an author.
type change struct {
	from, to string
	breaks   bool
}

func expectChanges(t *testing.T, read func(string) Facts, source string, changes []change) {
	t.Helper()
	for _, c := range changes {
		if !strings.Contains(source, c.from) {
			t.Fatalf("there is no %q", c.from)
		}
		path := filepath.Join(t.TempDir(), "kind.txt")
		if err := read(source).Check(path, true); err != nil {
			t.Fatal(err)
		}
		changed := read(strings.Replace(source, c.from, c.to, 1))
		if changed.Check(path, false) == nil {
			t.Errorf("%q to %q went unnoticed", c.from, c.to)
		}
		if err := changed.Check(path, true); (err != nil) != c.breaks {
			t.Errorf("%q to %q: want a break %t, got %v", c.from, c.to, c.breaks, err)
		}
	}
}

func TestScriptGrowthAndBreaks(t *testing.T) {
	const source = `
type Reason = "late" | "full";
type Integer = number | boolean;
interface Options { name: string; size?: number; progress?: (done: number) => unknown; }
interface Info { readonly id: number; note: string; why: Reason; }
/**
 * ` + "`slot` is from 0 to 9.\n * @param slot Default: `1`." + `
 */
declare function Give(playerid: number, slot?: number, options?: Options): Info;
declare function Keys(): Promise<{ up: number }>;
/** A handler refuses by returning false. */
declare function OnText(handler: (playerid: number) => unknown): void;
declare namespace Store { function remove(key: string): void; export { remove as delete }; }
declare const MAX = 5;
`
	expectChanges(t, func(source string) Facts { facts, _ := TypeScript(source); return facts }, source, []change{
		{"Options)", "Options, more?: number)", false},
		{"Keys()", "Keys(more: number)", true},
		{"slot?: number", "slot: number", true},
		{"Give(playerid: number", "Give(playerid?: number", false},
		{"Give(playerid: number", "Give(playerid: number | string", false},
		{"Give(playerid: number", "Give(playerid: string", true},
		{"slot?: number", "slot?: Integer", false},
		{"slot?: number", "slot?: Reason", true},
		{"Give(", "Hand(", true},
		{"0 to 9", "-1 to 10", false},
		{"0 to 9", "0 to 8", true},
		{"`slot` is from", "`playerid` is from", true},
		{"`1`", "`2`", true},
		{"size?: number;", "size?: number; colour?: number;", false},
		{"size?: number;", "size?: number; colour: number;", true},
		{"name: string", "name?: string", false},
		{"(done: number)", "(done: number, size: number)", false},
		{"(done: number)", "()", true},
		{"): Info", "): Info | null", true},
		{"note: string;", "note: string; more: number;", false},
		{"note: string", "note?: string", true},
		{"note: string", "readonly note: string", true},
		{"up: number", "up: number; down: number", false},
		{"up: number", "down: number", true},
		{`"full"`, `"full" | "gone"`, false},
		{` | "full"`, "", true},
		{"(playerid: number) =>", "(playerid: number, text: string) =>", false},
		{"(playerid: number) =>", "(playerid: number | null) =>", true},
		{"A handler refuses by", "Nothing comes of", true},
		{"as delete", "as erase", true},
		{"= 5", "= 6", true},
	})
}

func TestLuaGrowthAndBreaks(t *testing.T) {
	const source = `
---@class knight.Mod
---@field name string for people
local EVENTS = { "ready", "lost" }
---@return knight.Mod
function knight.new()
---@param name string
---@param options { timeout: number? }? in seconds
---@param extra string?
---@return boolean sent
function Mod:call(name, options)
  return Promise.new():reject("busy")
`
	expectChanges(t, func(source string) Facts { return Lua(source) }, source, []change{
		{"(name, options)", "(name, options, extra)", false},
		{"(name, options)", "(name, options, unknown)", true},
		{"(name, options)", "(name)", true},
		{"timeout: number?", "timeout: number?, tries: integer?", false},
		{"timeout: number?", "seconds: number?", true},
		{"Mod:call", "Mod:ask", true},
		{"@field name", "@field private name", true},
		{`"lost"`, `"lost", "found"`, false},
		{`"lost"`, `"gone"`, true},
		{`"busy"`, `"full"`, true},
	})
}

func TestUsageGrowthAndBreaks(t *testing.T) {
	read := func(usage string) Facts {
		facts := Facts{}
		facts.AddUsage("kick", usage)
		return facts
	}
	expectChanges(t, read, "PLAYER now|later", []change{
		{"later", "later [REASON]", false},
		{"later", "later REASON", true},
		{"now|later", "[now|later|never]", false},
		{"now|", "", true},
		{"now|later", "[for TIME] now|later", false},
		{"now|later", "for TIME now|later", true},
	})
}

func TestWhatFollowsFromAFact(t *testing.T) {
	for _, c := range []change{
		{"a: accepts size in 4KiB..1MiB", "a: accepts size in 1000..", false},
		{"a: accepts size in 4KiB..1MiB", "a: accepts size in 4KiB..1000KiB", true},
		{"a: accepts time in 10ms..5s", "a: accepts time in 0s..1m", false},
		{"a: accepts time in 10ms..", "a: accepts time in 1s..", true},
		{"a: accepts int in 1..2", "a: accepts int", false},
		{"a: accepts 1", "a: accepts number", false},
		{"a: accepts number", "a: accepts 1", true},
		{"a: accepts int", "a: accepts int in 1..2", true},
		{"a: accepts int in 1..2", "b: accepts int in 1..2", true},
		{"a: begins with 0107", "a: begins with 0107ff", false},
		{"a: begins with 0107", "a: begins with 01ff07", true},
	} {
		if factsOf(c.to).imply(c.from) == c.breaks {
			t.Errorf("%q to %q: want a break %t", c.from, c.to, c.breaks)
		}
	}
}
