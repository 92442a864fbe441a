package logtail

import (
	"log/slog"
	"strconv"
	"strings"
	"testing"

	"knight/internal/logging"
)

func TestTailShowsWhatATerminalWould(t *testing.T) {
	var tail Tail
	var printed strings.Builder
	log := tail.Tee(logging.New(&printed, slog.LevelInfo), slog.LevelInfo)
	log.Debug("unseen")
	log.Warn("one\nline", "name", "Ann", logging.Detail("more"))
	got := tail.After(0).Lines
	if len(got) != 1 || got[0].Level != "WRN" || got[0].Text != "one\\nline name=Ann\n    more" || !strings.Contains(printed.String(), got[0].Text) {
		t.Errorf("got %q beside %q", got, printed.String())
	}
}

func TestTailIsBoundedAndSaysWhatItLost(t *testing.T) {
	var tail Tail
	for i := range maxLines + 10 {
		tail.Answer(strconv.Itoa(i))
	}
	b := tail.After(3)
	if b.Skipped != 7 || len(b.Lines) != maxLines || b.Lines[0].Text != "10" {
		t.Fatalf("skipped %d, then %d lines", b.Skipped, len(b.Lines))
	}
	tail.Answer(strings.Repeat("x", 2*maxText))
	b = tail.After(b.Next)
	if b.Skipped != 0 || len(b.Lines) != 1 || len(b.Lines[0].Text) > maxText+len("…") {
		t.Errorf("skipped %d, then %d lines", b.Skipped, len(b.Lines))
	}
}
