package sqltext

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// operand is a column or a time that is compared. Its tokens are those in [from, to).
type operand struct {
	from, to int
	// column is the last part of a column's name, and "" for a time.
	column string
	// moment is zero for a time that SQLite works out.
	moment time.Time
	// isDate says that it is a Date, which is a time whatever it is compared with.
	isDate, isMidnight bool
}

// timeRewriter makes one statement compare times as times.
type timeRewriter struct {
	sql    string
	tokens tokens
	args   []any
	// typeOf returns the declared type of a column, or "".
	typeOf func(column string) string

	// argAt has the index in args for each placeholder, and collated the operands that have a collation.
	argAt    map[int]int
	collated map[int]bool
	edits    edits
}

// mayHaveTimes is a quick test that spares most statements the rewriting.
func mayHaveTimes(ts tokens, args []any) bool {
	for _, arg := range args {
		if _, isTime := timeOf(arg); isTime {
			return true
		}
	}
	for _, t := range ts {
		if _, isTime := literalTime(t); isTime || t.is("current_date", "current_timestamp", "date", "datetime", "cast") {
			return true
		}
	}
	return false
}

func timeOf(arg any) (time.Time, bool) {
	if text, isText := arg.(string); isText {
		return parseTime(text)
	}
	t, isTime := arg.(time.Time)
	return t, isTime
}

func literalTime(t token) (time.Time, bool) {
	if t.kind != tokenText {
		return time.Time{}, false
	}
	return parseTime(t.text[1 : len(t.text)-1])
}

func (r *timeRewriter) rewrite() string {
	ts := r.tokens
	r.argAt, r.collated = map[int]int{}, map[int]bool{}
	for i, t := range ts {
		if t.kind == tokenPlaceholder && t.text == "?" && len(r.argAt) < len(r.args) {
			r.argAt[i] = len(r.argAt)
		}
	}
	for i := 0; i < len(ts); i++ {
		arg, isValue := r.argAt[i]
		switch t := ts[i]; {
		case t.is("conflict") && ts.at(i-1).is("on"):
			// The condition here must be spelt as that of its index.
			i += ts[i:].find("do")
		case t.is("where", "having", "on", "when", "and", "or", "not", "("):
			r.comparison(i + 1)
		case t.is("in") && ts.at(i+1).is("(") && !r.collated[i] && r.isDate(i+2):
			// The left side alone decides how in compares.
			r.collated[i+2] = true
			if ts.at(i - 1).is("not") {
				t = ts[i-1]
			}
			r.edits.insert(t.from, " collate "+momentCollation+" ")
		case isValue && !r.collated[i] && !ts.at(i-2).is("date", "datetime"):
			if _, isDate := r.args[arg].(time.Time); isDate {
				r.edits.insert(t.to, " collate "+momentCollation)
			}
		}
	}
	return r.edits.apply(r.sql)
}

func (r *timeRewriter) isDate(i int) bool {
	o, ok := r.operand(i)
	return ok && o.isDate
}

// operand reads the operand that begins at i.
func (r *timeRewriter) operand(i int) (o operand, ok bool) {
	ts := r.tokens
	o = operand{from: i, to: i + 1}
	arg, isValue := r.argAt[i]
	switch t := ts.at(i); {
	case isValue:
		o.moment, ok = timeOf(r.args[arg])
		_, o.isDate = r.args[arg].(time.Time)
	case t.kind == tokenText:
		o.moment, ok = literalTime(t)
	case t.is("current_date", "current_timestamp"):
		o.isMidnight = t.is("current_date")
		return o, true
	case t.is("date", "datetime") && ts.at(i+1).is("("):
		o.to, o.isMidnight = ts.closer(i+1)+1, t.is("date")
		return o, o.to <= len(ts)
	case t.isName():
		for ts.at(o.to).is(".") && ts.at(o.to+1).isName() {
			o.to += 2
		}
		o.column = ts[o.to-1].text
		return o, o.column != ""
	}
	o.moment = o.moment.UTC()
	o.isMidnight = o.moment.Equal(o.moment.Truncate(24 * time.Hour))
	return o, ok
}

// comparison rewrites the condition that begins at i, if it compares a column with times.
func (r *timeRewriter) comparison(i int) {
	ts := r.tokens
	if ts.at(i).is("(") {
		r.rowComparison(i)
		return
	}
	left, ok := r.operand(i)
	if !ok {
		return
	}
	at, negated := left.to, ts.at(left.to).is("not")
	if negated {
		at++
	}
	var (
		ranges []textRange
		end    int
	)
	switch operator := ts.at(at); {
	case operator.is(comparisons...):
		right, ok := r.operand(at + 1)
		end = right.to
		if ok && endsOperand(ts.at(end)) {
			ranges = []textRange{r.compare(left, operator.text, right)}
		}
	case operator.is("between"):
		low, ok := r.operand(at + 1)
		high, okToo := r.operand(low.to + 1)
		end = high.to
		if ok && okToo && ts.at(low.to).is("and") && endsOperand(ts.at(end)) {
			ranges = []textRange{r.compare(left, ">=", low), r.compare(left, "<=", high)}
		}
	case operator.is("in") && left.column != "" && ts.at(at+1).is("("):
		end = ts.closer(at+1) + 1
		if end <= len(ts) && endsOperand(ts.at(end)) {
			ranges = []textRange{{possible: r.list(left, at, end)}}
		}
	}
	if !negated {
		r.narrow(i, end, ranges...)
	}
}

// rowComparison is for (at, id) < (${at}, ${id}), by which a script pages through rows.
func (r *timeRewriter) rowComparison(i int) {
	ts := r.tokens
	left, ok := r.operand(i + 1)
	if !ok || left.column == "" || !ts.at(left.to).is(",") {
		return
	}
	at := ts.closer(i) + 1
	right, ok := r.operand(at + 2)
	if !ok || !ts.at(at).is(comparisons...) || !ts.at(at+1).is("(") || !ts.at(right.to).is(",") {
		return
	}
	if end := ts.closer(at+1) + 1; end <= len(ts) && endsOperand(ts.at(end)) {
		r.narrow(i, end, r.compare(left, ts[at].text, right))
	}
}

// textRange has conditions on a column's text, each with an "and" before it. Either may be empty.
type textRange struct {
	// possible is for an index: no other row can match. Rows that meet certain
	// match for sure, and so need no call of the collation, which is slow.
	possible, certain string
}

// narrow adds ranges to the condition in the tokens [from, to).
func (r *timeRewriter) narrow(from, to int, ranges ...textRange) {
	possible, certain, allCertain := "", "", true
	for _, texts := range ranges {
		possible, certain, allCertain = possible+texts.possible, certain+texts.certain, allCertain && texts.certain != ""
	}
	if possible == "" {
		return
	}
	opening := " (("
	if allCertain {
		opening += strings.TrimPrefix(certain, " and ") + " or "
	}
	r.edits.insert(r.tokens[from].from, opening)
	r.edits.insert(r.tokens[to-1].to, ")"+possible+") ")
}

// compare gives one comparison its collation, and returns its ranges.
func (r *timeRewriter) compare(column operand, operator string, value operand) (texts textRange) {
	above, below := strings.HasPrefix(operator, ">"), strings.HasPrefix(operator, "<")
	if column.column == "" {
		column, value, above, below = value, column, below, above
	}
	collation := r.collation(column, value)
	if collation == "" {
		return texts
	}
	// On the right side, since the two halves of a between may need different ones.
	r.collated[value.from] = true
	r.edits.insert(r.tokens[max(column.to, value.to)-1].to, " collate "+collation)

	name, low, high := " and "+r.copy(column), r.lowerBound(value), r.upperBound(value)
	// The plus keeps SQLite from trying to read each text as a number, which takes half of the time.
	bare := " and +" + r.copy(column)
	switch {
	case operator == "<>", operator == "!=":
	case above:
		texts = textRange{name + " >= " + low, bare + " >= " + high}
	case below:
		texts = textRange{name + " < " + high, bare + " < " + low}
	default:
		texts.possible = name + " >= " + low + name + " < " + high
	}
	if value.moment.IsZero() {
		// The condition would come before the placeholders that it refers to by number.
		texts.certain = ""
	}
	return texts
}

// list is compare for the in at the index at, whose list ends before end.
func (r *timeRewriter) list(column operand, at, end int) (ranges string) {
	var first, last operand
	collation := ""
	for i := at + 2; i < end-1; {
		item, ok := r.operand(i)
		if !ok || item.moment.IsZero() || !r.tokens.at(item.to).is(",", ")") {
			return ""
		}
		own := r.collation(column, item)
		if own == "" {
			return ""
		}
		if collation == "" || item.moment.Before(first.moment) {
			first = item
		}
		if collation == "" || item.moment.After(last.moment) {
			last = item
		}
		if collation != momentCollation {
			collation = own
		}
		i = item.to + 1
	}
	if collation == "" {
		return ""
	}
	for i := at; i < end; i++ {
		r.collated[i] = true
	}
	r.edits.insert(r.tokens[column.to-1].to, " collate "+collation)
	name := r.copy(column)
	return " and " + name + " >= " + r.lowerBound(first) + " and " + name + " < " + r.upperBound(last)
}

// collation returns "" unless a column is compared with a time.
func (r *timeRewriter) collation(column, value operand) string {
	if column.column == "" || value.column != "" {
		return ""
	}
	if value.isDate && !value.isMidnight {
		return momentCollation
	}
	switch declared := r.typeOf(column.column); {
	case declared == "DATE" && value.isMidnight:
		// PostgreSQL would have dropped the time of day that the column may have.
		return dayCollation
	case value.isDate, strings.HasPrefix(declared, "DATE"), strings.HasPrefix(declared, "TIMESTAMP"):
		return momentCollation
	}
	return ""
}

// lowerBound is SQL for a text that sorts before all texts of the value's time or a later one.
func (r *timeRewriter) lowerBound(value operand) string {
	if value.moment.IsZero() {
		return fmt.Sprintf("coalesce(datetime(%s, '-%d hours'), '')", r.copy(value), zoneHours)
	}
	return "'" + value.moment.Add(-zoneHours*time.Hour).Format(time.DateTime) + "'"
}

// upperBound takes in a whole day, because a text with a T after the day sorts after all with a space.
func (r *timeRewriter) upperBound(value operand) string {
	latest := value.moment.Add(zoneHours * time.Hour)
	switch {
	case value.moment.IsZero():
		return fmt.Sprintf("coalesce(date(%s, '+%d hours') || 'U', 'U')", r.copy(value), zoneHours)
	case latest.Year() > 9999:
		return "'U'"
	}
	return "'" + latest.Format(time.DateOnly) + "U'"
}

// copy returns an operand's SQL with numbered placeholders, for use later in the statement.
func (r *timeRewriter) copy(o operand) string {
	var numbers edits
	start := r.tokens[o.from].from
	for i := o.from; i < o.to; i++ {
		if arg, isValue := r.argAt[i]; isValue {
			numbers.insert(r.tokens[i].to-start, strconv.Itoa(arg+1))
		}
	}
	return numbers.apply(r.sql[start:r.tokens[o.to-1].to])
}
