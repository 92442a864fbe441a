package safetext

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"knight/internal/text/codepage"
)

func page(t testing.TB, name string) *codepage.Page {
	t.Helper()
	p, err := codepage.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func onWire(g Game, p *codepage.Page) []byte { return p.Encode(nil, g.In(p), 1<<20) }

func TestGameText(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	for text, want := range map[string]string{
		"~r~a~h~~n~~<~ 100%":            "~r~a~h~~n~~<~ 100%",
		"~R~a~N~":                       "~r~a~n~",
		"a~b":                           "a-b",
		"~~~":                           "---",
		"~z~ ~1~ ~~r~":                  "-z- -1- -~r~",
		"~k~~PED_DUCK~":                 "~k~~PED_DUCK~",
		"~k~~SWITCH_DEBUG_CAM_ON~":      "-k--SWITCH_DEBUG_CAM_ON-",
		"~r~k~w~":                       "~r~k ~w~",
		"a\r\nb\x00c\td":                "a~n~b c d",
		"～r～":                           "-r-",
		"ÀéñÄäÖöÜüß¿":                   "\x80\x9e\xae\x83\x9a\x91\xa8\x95\xac\x96\xaf",
		"Łódź ão Œ… “€”😀":               "L\xa6dz ao OE... \"?\"?",
		x(252) + "~r~~g~a~n~":           x(252) + "~r~a~n~",
		x(253) + "~r~a":                 x(253) + "a",
		x(298) + "~n~":                  x(298),
		strings.Repeat("~h~", 40) + "a": strings.Repeat("~h~", 32) + "a",
		strings.Repeat("\n", 66):        strings.Repeat("~n~", 64),
		"Wasted \t":                     "Wasted",
		"   ":                           " ",
	} {
		if got := onWire(ForGame(text, 300), nil); string(got) != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestTextDrawKeepsItsColours(t *testing.T) {
	bar := strings.Repeat("~r~a~w~b", 20)
	for text, want := range map[string]string{bar: bar, "tail  ": "tail", " ": "", strings.Repeat("~u~", 40): strings.Repeat("~u~", 32)} {
		if got := ForTextDraw(text); string(got) != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestGameTextInOtherPages(t *testing.T) {
	// In GBK, 亊 is 81 7E: its second byte is a ~.
	for name, want := range map[string]string{"1251": "\x9ea\xc4?", "1252": "\x9ea??", "gbk": "\x9ea??"} {
		if got := onWire(ForGame("éaД亊", 99), page(t, name)); string(got) != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	for text, want := range map[string][]string{
		"":                                  {""},
		"5% ~k~~NOPE~ ~k~~PED_DUCK~\x00":    {"5# #k~~NOPE~ ~k~~PED_DUCK~ "},
		"~k~~PED_DUCK~k~~NOPE~":             {"#k~~PED_DUCK#k~~NOPE~"},
		x(144):                              {x(144)},
		x(144) + " y":                       {x(144), "y"},
		x(100) + " " + x(100):               {x(100), x(100)},
		x(140) + "{FF0000}a\nb":             {x(140), "{FF0000}a", "{FF0000}b"},
		x(140) + "~k~~PED_DUCK~":            {x(140), "~k~~PED_DUCK~"},
		"a" + strings.Repeat("中", 71) + "文": {"a" + strings.Repeat("中", 71), "文"},
	} {
		if got := Lines(text, page(t, "gbk")); !slices.Equal(got, want) {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func FuzzNothingThatCrashes(f *testing.F) {
	for _, seed := range []string{"~r~k~~k~~GO_LEFT~~", "é~亊%", strings.Repeat("a~g~bcdefgh\n", 90), "\xff~K{00ff00}"} {
		f.Add(seed)
	}
	key := regexp.MustCompile(`~k~~(` + strings.Join(keys, "|") + `)~`)
	code := regexp.MustCompile(key.String() + `|~[rgbwyplshnud<>]~`)
	colour := regexp.MustCompile(`^~[rgbwyplsh]~`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range []*codepage.Page{nil, page(t, "gbk")} {
			wire := onWire(ForGame(text, 799), p)
			if len(wire) > 799 || bytes.ContainsAny(code.ReplaceAll(wire, nil), "~\x00\n") {
				t.Fatalf("game text %q", wire)
			}
			for _, at := range code.FindAllIndex(wire, -1) {
				if at[1] > 255 && colour.Match(wire[at[0]:]) {
					t.Fatalf("a late colour in %q", wire)
				}
			}
			for _, line := range Lines(text, p) {
				rest := strings.ToLower(key.ReplaceAllString(line, "~"))
				if p.Len(line) > 144 || HasControl(line) || strings.Contains(rest, "%") || strings.Contains(rest, "~k") {
					t.Fatalf("chat line %q", line)
				}
			}
		}
		if escaped := ForGame(EscapeGame(text), 799); strings.Contains(string(escaped), "~") {
			t.Fatalf("escaped to %q", escaped)
		}
	})
}
