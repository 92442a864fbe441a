package logging

import (
	"io"
	"log/slog"
	"strings"
	"time"
)

// newJSON returns a logger that writes one object a line. It cleans texts as [New] does, so
// that they stay harmless after a tool has decoded them.
func newJSON(w io.Writer, level slog.Level) *slog.Logger {
	return slog.New(slog.NewJSONHandler(w, &slog.HandlerOptions{Level: level, ReplaceAttr: jsonAttr}))
}

func jsonAttr(_ []string, a slog.Attr) slog.Attr {
	switch a.Value.Kind() {
	case slog.KindBool, slog.KindInt64, slog.KindUint64:
		return a
	case slog.KindTime:
		return slog.String(a.Key, a.Value.Time().UTC().Format("2006-01-02T15:04:05.000Z07:00"))
	case slog.KindDuration:
		return slog.Float64(a.Key+"_ms", float64(a.Value.Duration())/float64(time.Millisecond))
	default:
	}
	if a.Key != detailKey {
		return cleanAttr(a)
	}
	// The lines go into an array. In one text, a line break could fake an entry when a tool prints it.
	var lines []string
	for line := range strings.Lines(indent(a.Value.String())) {
		lines = append(lines, strings.TrimSuffix(strings.TrimPrefix(line, margin), "\n"))
	}
	if lines == nil {
		return slog.Attr{}
	}
	return slog.Any(a.Key, lines)
}
