package scripts

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/testfile"
)

type sampParam struct {
	name, kind string
	optional   bool
}

type sampEntry struct {
	name     string
	callback bool
	params   []sampParam
}

// sampTable is SA-MP's API, without the outputs, buffer sizes and format arguments.
func sampTable(t *testing.T) (table []sampEntry) {
	t.Helper()
	rows := regexp.MustCompile(`(?m)^(native|callback) (\w+)\((.*)\)$`)
	for _, row := range rows.FindAllStringSubmatch(testfile.Read(t, "testdata/samp-api.txt"), -1) {
		entry := sampEntry{name: row[2], callback: row[1] == "callback"}
		for param := range strings.SplitSeq(row[3], ", ") {
			name, kind, typed := strings.Cut(param, ":")
			if typed && !strings.HasPrefix(name, "&") && !strings.Contains(kind, "sizeof") {
				kind, _, optional := strings.Cut(kind, "=")
				entry.params = append(entry.params, sampParam{name, kind, optional})
			}
		}
		table = append(table, entry)
	}
	if len(table) < 545 {
		t.Fatalf("read only %d names", len(table))
	}
	return table
}

// knightBindings reads the typings. For an event it gives the handler's parameters.
func knightBindings(t *testing.T) map[string][]sampParam {
	t.Helper()
	bindings := map[string][]sampParam{}
	functions := regexp.MustCompile(`(?m)^declare function (\w+)\((?:handler: \()?([^)]*)\)`)
	for _, f := range functions.FindAllStringSubmatch(testfile.Read(t, "../../gamemodes/knight.d.ts"), -1) {
		bindings[f[1]] = nil
		for param := range strings.SplitSeq(f[2], ", ") {
			if name, kind, ok := strings.Cut(param, ": "); ok {
				name, optional := strings.CutSuffix(name, "?")
				bindings[f[1]] = append(bindings[f[1]], sampParam{name, kind, optional})
			}
		}
	}
	return bindings
}

func TestEverySAMPNameIsBoundOrOnThePortingPage(t *testing.T) {
	t.Parallel()
	// A name counts in the first column of a table, beside what to use instead.
	var leftOut string
	for _, row := range regexp.MustCompile(`(?m)^\| (.+?) \| .+ \|$`).FindAllStringSubmatch(testfile.Read(t, "../../docs/scripting/porting.md"), -1) {
		leftOut += row[1]
	}
	h := harness.New(t, "")
	for _, entry := range sampTable(t) {
		bound := h.Eval("typeof "+entry.name) == `"function"`
		switch listed := strings.Contains(leftOut, "`"+entry.name+"`"); {
		case !bound && !listed:
			t.Errorf("%s is neither bound nor in docs/scripting/porting.md", entry.name)
		case bound && listed:
			t.Errorf("%s is bound, but docs/scripting/porting.md has it as left out", entry.name)
		}
	}
}

// typeFits compares types as far as Pawn has them.
func typeFits(pawn, script string) bool {
	switch pawn {
	case "string":
		return regexp.MustCompile(`^(string|TextValue|AddressRange)\b`).MatchString(script)
	case "bool":
		return script == "Flag" || script == "boolean"
	case "float":
		return script == "number"
	}
	return script != "string" && script != "TextValue" && script != "boolean"
}

func TestBindingsTakeSAMPsParameters(t *testing.T) {
	t.Parallel()
	bindings, compared := knightBindings(t), 0
	for _, entry := range sampTable(t) {
		ours, bound := bindings[entry.name]
		if !bound {
			continue
		}
		compared++
		if len(ours) != len(entry.params) {
			t.Errorf("%s takes %v, and in SA-MP %v", entry.name, ours, entry.params)
			continue
		}
		for i, theirs := range entry.params {
			at := slices.IndexFunc(ours, func(p sampParam) bool { return strings.EqualFold(p.name, theirs.name) })
			switch {
			case at >= 0 && at != i:
				t.Errorf("%s has %s in place %d, and SA-MP in place %d", entry.name, theirs.name, at+1, i+1)
			case !typeFits(theirs.kind, ours[i].kind):
				t.Errorf("%s takes %v, and in SA-MP %v", entry.name, ours[i], theirs)
			case theirs.optional && !ours[i].optional && !entry.callback:
				t.Errorf("%s needs %s, which has a default in SA-MP", entry.name, ours[i].name)
			}
		}
	}
	if compared < 400 {
		t.Errorf("compared only %d bindings", compared)
	}
}
