package operator

import (
	"strings"
	"testing"
	"time"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"for 7d why": 7 * day, "FOR 1h30m why": 90 * time.Minute, "for 2 Weeks, why": 14 * day, "for 1.5h why": 90 * time.Minute, "for 30s why": 30 * time.Second,
		"for flying": 0, "for 3 warnings": 0, "7d why": 0, "for": 0, "for 7": 0, "for 5ms": 0, "for 2nd time": 0, "": 0,
	} {
		reason := "why"
		if want == 0 {
			reason = text
		}
		if d, rest, err := cutTerm(text); d != want || rest != reason || err != nil {
			t.Errorf("%q gives %v, %q, %v", text, d, rest, err)
		}
	}
	for _, text := range []string{"for 0d", "for 101y"} {
		if _, _, err := cutTerm(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func FuzzTerm(f *testing.F) {
	f.Add("for 1d12h flying")
	f.Fuzz(func(t *testing.T, text string) {
		if d, rest, err := cutTerm(text); err == nil && (d < 0 || d > longestTerm || !strings.Contains(text, rest)) {
			t.Errorf("got %v, %q", d, rest)
		}
	})
}
