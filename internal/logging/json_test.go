package logging

import (
	"encoding/json"
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"
	"unicode"
)

func TestJSONEntries(t *testing.T) {
	var b strings.Builder
	log := JSON.New(&b, slog.LevelInfo)
	log.Debug("hidden")
	log.Warn("a\nb", "player", 3, "address", netip.MustParseAddrPort("192.0.2.1:7"), "took", 1500*time.Microsecond, Skipped(0), Detail("x\n\ty"))
	stamp, rest, _ := strings.Cut(strings.TrimPrefix(b.String(), `{"time":"`), `",`)
	const want = `"level":"WARN","msg":"a\\nb","player":3,"address":"192.0.2.1:7","took_ms":1.5,"detail":["x","    y"]}` + "\n"
	if _, err := time.Parse(time.RFC3339, stamp); err != nil || rest != want {
		t.Errorf("got %s", &b)
	}
}

func FuzzJSONCannotForge(f *testing.F) {
	for _, seed := range []string{"a\nb", `","level":"ERROR`, "\x1b[31m", "\u009b31m", "\u202e", "\x7f\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var b strings.Builder
		JSON.New(&b, slog.LevelInfo).With("with", text).Info(text, "err", errors.New(text), slog.Group("g", "k", text), Detail(text))
		if strings.Count(b.String(), "\n") != 1 || !json.Valid([]byte(b.String())) {
			t.Fatalf("got %q", &b)
		}
		for tokens := json.NewDecoder(strings.NewReader(b.String())); ; {
			token, err := tokens.Token()
			if err != nil {
				break
			}
			if decoded, _ := token.(string); strings.ContainsFunc(decoded, func(r rune) bool { return !unicode.IsGraphic(r) }) {
				t.Errorf("decodes to %q", decoded)
			}
		}
	})
}
