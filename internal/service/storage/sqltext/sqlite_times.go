package sqltext

import (
	"strings"
	"time"
)

// SQLite keeps a time as text, and one moment has many texts: 2024-03-05,
// 2024-03-05 00:00:00 and 2024-03-05T02:00:00+02:00. So a comparison of times
// gets a collation that reads them. No index has that collation, so the
// comparison also gets a range of texts for the index. Nothing stored changes,
// and other programs can still open the file.

const (
	// SQLiteTimeLayout is the layout of current_timestamp, plus any milliseconds, so that both sort together.
	SQLiteTimeLayout = "2006-01-02 15:04:05.999"

	momentCollation, dayCollation = "knight_moment", "knight_day"
	// zoneHours is more than any time zone is away from UTC.
	zoneHours = 15
)

// SQLiteCollations must be registered for the statements that [AdaptForSQLite] returns.
var SQLiteCollations = map[string]func(a, b string) int{momentCollation: compareMoments, dayCollation: compareDays}

func compareMoments(a, b string) int {
	if !isSQLiteTime(a) || !isSQLiteTime(b) {
		first, isTime := parseTime(a)
		second, isTimeToo := parseTime(b)
		if isTime && isTimeToo {
			return first.Compare(second)
		}
	}
	return strings.Compare(a, b)
}

// isSQLiteTime finds the texts in the form of SQLiteTimeLayout, which sort as their times do.
func isSQLiteTime(text string) bool {
	const seconds = len(time.DateTime)
	if len(text) < seconds || len(text) > len(SQLiteTimeLayout) || text[10] != ' ' || text[16] != ':' {
		return false
	}
	last := text[len(text)-1]
	return len(text) == seconds || text[seconds] == '.' && last >= '1' && last <= '9'
}

func compareDays(a, b string) int {
	const day = len(time.DateOnly)
	return strings.Compare(a[:min(day, len(a))], b[:min(day, len(b))])
}

// adaptCasts replaces a cast to a type that SQLite takes for a number. Such a cast would leave only the year of a time.
func adaptCasts(sql string, ts tokens) string {
	var changes edits
	for i, t := range ts {
		if !t.is("cast") || !ts.at(i+1).is("(") {
			continue
		}
		end := ts.closer(i + 1)
		as := i + 2 + ts[i+2:end].find("as")
		switch target := ts.at(as + 1); {
		case as >= end:
		case target.is("date"):
			changes.replace(ts[i:i+1], "date")
			changes.replace(ts[as:end], "")
		case target.is("datetime", "timestamp", "timestamptz", "time"), target.is(textTypes...):
			changes.replace(ts[as+1:end], "text")
		}
	}
	return changes.apply(sql)
}

// checkTimeArithmetic refuses current_date - 7, for which SQLite would take the year alone.
func checkTimeArithmetic(ts tokens, args []any) error {
	values := 0
	for i, t := range ts {
		isTime := t.is("current_date", "current_timestamp")
		if t.kind == tokenPlaceholder && values < len(args) {
			_, isTime = args[values].(time.Time)
			values++
		}
		if isTime && (ts.at(i-1).is("+", "-") || ts.at(i+1).is("+", "-")) {
			return &Refusal{Message: "SQLite cannot add to a date or subtract from it; work the Date out in JavaScript, or write datetime(${date}, '-7 days')"}
		}
	}
	return nil
}
