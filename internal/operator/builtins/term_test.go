package builtins

import (
	"strings"
	"testing"
	"time"
)

func TestTerms(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"for 7d why": 7 * day, "FOR 1h30m why": 90 * time.Minute, "for 2 Weeks, why": 14 * day, "for 1.5h why": 90 * time.Minute, "for 30s why": 30 * time.Second,
		"for 1d 12h why": 36 * time.Hour, "for 1 day, 2 hours why": 26 * time.Hour, "for 7d. why": 7 * day, "for 1mo why": 30 * day,
		"for flying": 0, "for 2nd time": 0, "for s0beit": 0, "for second account": 0, "spawned weapon 38": 0, "used mod_5d": 0, "": 0,
		"FOR 1H30M why": 90 * time.Minute, "got 9 kills in 2s": 0, "ran at 90 m/s": 0, "shot from 400m away": 0, "warned 2 days ago": 0, "ads every 5 minutes": 0,
		"scam for 500k": 0, "sold it for 5000": 0, "cheated for 1st": 0, "asked for 5 cars": 0,
	} {
		reason := "why"
		if want == 0 {
			reason = text
		}
		if d, rest, err := cutTerm(text); d != want || rest != reason || err != nil {
			t.Errorf("%q gives %v, %q, %v", text, d, rest, err)
		}
	}
	for text, want := range map[string]string{"for ever 3 warnings": "3 warnings", "Forever: afk for 2 hours": "afk for 2 hours", "for 7d 3 warnings": "3 warnings"} {
		if d, rest, err := cutTerm(text); rest != want || err != nil || (d == 0) == strings.Contains(text, "7d") {
			t.Errorf("%q gives %v, %q, %v", text, d, rest, err)
		}
	}
	for _, text := range []string{
		"for 0d", "for 101y", "for 7x cheating", "for 7", "for 7 cheating", "for 5ms", "for 7 dyas", "for 1h30", "for 1h30x why", "for 1,5h", "for -7d",
		"for 7д", "for d7", "for 1O days", "for l2h", "for 1M", "for 1y6M", "killed 9 in 2s for 7d", "for 12h 1d", "for 1:30", "for 2027-02-01", "for", "for7d", "for: 7d", "fro 7d", "7d why", "30 why",
		"cheating for 7d", "cheating for 7x", "cheating for 7", "cheating for 7дней.", "cheating for a week", "cheating for two days", "cheating 2 weeks", "for cheating (7d)", "for a week", "for two days", "a month", "until Monday",
	} {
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
