package sqltext

import (
	"strings"
	"time"
)

// parseTime reads a date as the databases and ISO 8601 write it. Without a zone, it is in UTC.
func parseTime(text string) (time.Time, bool) {
	const day, minute = len(time.DateOnly), len("2006-01-02 15:04")
	if len(text) < day || len(text) > 40 || text[4] != '-' {
		return time.Time{}, false
	}
	layout := time.DateOnly
	if len(text) >= minute {
		layout = time.DateTime
		if text[day] == 'T' {
			layout = "2006-01-02T15:04:05"
		}
		if len(text) == minute || text[minute] != ':' {
			layout = layout[:minute]
		}
		// The zone is Z, +02, +0200 or +02:00.
		if at := strings.IndexAny(text[minute:], "Z+-"); at >= 0 {
			switch len(text) - minute - at {
			case len("+02"):
				layout += "Z07"
			case len("+0200"):
				layout += "Z0700"
			default:
				layout += "Z07:00"
			}
		}
	}
	t, err := time.Parse(layout, text)
	return t, err == nil
}

// TimeOrText returns the time that a text names, or else the text.
func TimeOrText(text string) any {
	if t, ok := parseTime(text); ok {
		return t
	}
	return text
}
