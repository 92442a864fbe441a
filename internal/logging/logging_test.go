package logging

import (
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var timestamp = regexp.MustCompile(`(?m)^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} `)

func logged(write func(*slog.Logger)) string {
	var b strings.Builder
	write(New(&b, slog.LevelInfo))
	return timestamp.ReplaceAllString(b.String(), "")
}

func TestEntries(t *testing.T) {
	got := logged(func(log *slog.Logger) {
		log.Debug("hidden")
		log.With("player", 3).Info("chat", "text", "привет all", "payload", []byte{1, 255})
		log.Warn("a\nERR b\x1b[2J\u202e\xff", "err", errors.New("c\rd"), "name", "e\uFFFDf")
		log.Error("threw", Detail("main.js:1\r\n\tat f\x07\n"), "rpc", 200)
		log.Info("no detail", Detail(""))
	})
	want := `INF chat player=3 text="привет all" payload=01ff
WRN a\nERR b\e[2J\u202e\xff err=c\rd name=e\ufffdf
ERR threw rpc=200
    main.js:1
        at f\a
INF no detail
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLongTextIsCut(t *testing.T) {
	got := logged(func(log *slog.Logger) {
		log.Info("m", "v", strings.Repeat("é", maxValue), Detail(strings.Repeat("x\n", maxDetailLines+7)))
	})
	if len(got) > 2*maxValue || !strings.Contains(got, "é… (2048 more bytes)") || !strings.HasSuffix(got, "x\n    … (7 more lines)\n") {
		t.Errorf("got %s", got)
	}
}

// What tint itself colours with; the seeds use other codes.
var ownColors = regexp.MustCompile("\x1b\\[(0|2|92)m")

func FuzzTextCannotForge(f *testing.F) {
	for _, seed := range []string{"a\nb", "a\rb", "\x1b[31m", `a \x1b[31m`, "\x1b]0;title\a", "\u009b31m", "\u2028", "\xff"} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, color bool) {
		var b strings.Builder
		newLogger(&b, slog.LevelInfo, color).WithGroup(text).With(text, text).Info(text,
			"err", errors.New(text), "list", []string{text}, slog.Group(text, "k", text), Detail(text))
		for i, line := range strings.Split(strings.TrimSuffix(b.String(), "\n"), "\n") {
			if color && i == 0 {
				line = ownColors.ReplaceAllString(line, "")
			}
			hidden := strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) })
			if hidden || !utf8.ValidString(line) || i > 0 && !strings.HasPrefix(line, "    ") {
				t.Errorf("line %d is %q", i, line)
			}
		}
	})
}
