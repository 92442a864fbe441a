package surface

import (
	"maps"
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

func TestDeclarationsGrowthAndBreaks(t *testing.T) {
	const source = `
interface Options {
  name: string;
  /** Default: 5. */
  size?: number;
}
declare module "knight:test" {
  export interface Bot {
    readonly id: number;
    send(
      text: string,
      options?: { twice: boolean; late: boolean },
    ): void;
  }
}
declare function fetch(url: string): Promise<Response>;
`
	read := func(source string) Facts { facts, _ := Declarations(source); return facts }
	expectChanges(t, read, source, []change{
		{"name: string;", "name: string;\n  colour?: number;", false},
		{"name: string;", "name: string;\n  colour: number;", true},
		{"Default: 5", "Default: 6", true},
		{"id: number;", "id: number;\n    name: string;", false},
		{"id: number", "id?: number", true},
		{"late: boolean", "early: boolean", true},
		{"interface Bot", "interface Player", true},
		{"<Response>", "<Response | null>", true},
	})
	unwrapped := strings.NewReplacer("(\n      ", "(", ",\n    )", ")", ",\n      ", ", ").Replace(source)
	if !maps.Equal(read(unwrapped), read(source)) {
		t.Errorf("line breaks change the facts: %v", read(unwrapped).sorted())
	}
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
---@return boolean sent
function Mod:call(name, options)
  return Promise.new():reject("busy")
`
	expectChanges(t, func(source string) Facts { return Lua(source) }, source, []change{
		{"@return boolean", "@return string", true},
		{"(name, options)", "(name, options, unknown)", true},
		{"(name, options)", "(name)", true},
		{"for people", "for people\n---@field version string", false},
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
