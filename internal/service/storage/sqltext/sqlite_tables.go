package sqltext

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// SQLite takes any words for a column's type, and gives them no meaning: an
// int auto_increment does not count, and a json holding 7 is a number. Such
// columns get the definition that does what other databases do.

// textTypes hold text elsewhere, and numbers on SQLite if the text looks like one.
var textTypes = []string{"string", "json", "jsonb", "uuid", "binary", "varbinary"}

var integerTypes = []string{"int", "integer", "tinyint", "smallint", "mediumint", "bigint", "int2", "int4", "int8"}

// definition has the tokens that define one column.
type definition struct {
	tokens
	// typeEnd is the index of the first token after the name and the type.
	typeEnd int
}

// definitionsOf returns the columns and constraints of a create table or an alter table.
func definitionsOf(ts tokens) (columns []definition, constraints []tokens) {
	var items []tokens
	isTemporary := ts.at(1).is("temp", "temporary") && ts.at(2).is("table")
	switch open, add := ts.find("(", "as"), ts.find("add"); {
	case !ts.at(1).is("table") && !isTemporary:
	case ts[0].is("create") && ts.at(open).is("("):
		items = ts[open+1 : ts.closer(open)].items()
	case ts[0].is("alter") && ts.at(add+1).is("column"):
		items = []tokens{ts[add+2:]}
	case ts[0].is("alter") && add < len(ts):
		items = []tokens{ts[add+1:]}
	}
	for _, item := range items {
		switch {
		case len(item) == 0:
		case item[0].is("constraint", "primary", "unique", "check", "foreign"):
			constraints = append(constraints, item)
		default:
			end := item[1:].find("constraint", "primary", "not", "null", "unique", "check", "default", "collate", "references", "generated", "as", ";")
			columns = append(columns, definition{item, 1 + end})
		}
	}
	return columns, constraints
}

// counter returns the words by which another database makes the column count by itself.
func (d definition) counter() tokens {
	if d.at(1).is("serial", "smallserial", "bigserial", "serial2", "serial4", "serial8") {
		return d.tokens[1:2]
	}
	at := 1 + d.tokens[1:].find("auto_increment", "identity")
	switch generated := d.find("generated"); {
	case at == len(d.tokens):
		return nil
	case generated < at && d.at(at-1).is("as"):
		return d.tokens[generated : at+1]
	case at < d.typeEnd, d.at(at).is("auto_increment") && !d.at(at-1).is("references", "constraint"):
		return d.tokens[at : at+1]
	}
	return nil
}

// keyEnd returns the token after which autoincrement would go, if the column alone is the primary key.
func (d definition) keyEnd(constraints []tokens) (token, bool) {
	if at := d.find("primary"); d.at(at + 1).is("key") {
		if d.at(at + 2).is("asc") {
			at++
		}
		return d.tokens[at+1], true
	}
	for _, c := range constraints {
		if at := c.find("primary"); c.at(at+3).text == d.tokens[0].text && c.at(at+4).is(")") {
			return c[at+3], true
		}
	}
	return token{}, false
}

func (d definition) isForeignKey(constraints []tokens) bool {
	return d.has("references") || slices.ContainsFunc(constraints, func(c tokens) bool {
		return c.has("foreign") && c.at(c.find("foreign")+3).text == d.tokens[0].text
	})
}

var textBooleans = map[string]string{"'t'": "true", "'true'": "true", "'f'": "false", "'false'": "false"}

// isShortDecimal finds a type such as numeric(10, 2), whose whole part a float holds exactly.
func isShortDecimal(declared tokens) bool {
	digits, _ := strconv.Atoi(declared.at(2).text)
	decimals, _ := strconv.Atoi(declared.at(4).text)
	return declared[0].is("numeric", "decimal") && decimals > 0 && digits-decimals <= 15
}

// adaptTable returns a statement that defines no column that SQLite would misread.
func adaptTable(sql string, ts tokens, inMigration bool) (string, error) {
	var changes edits
	columns, constraints := definitionsOf(ts)
	for _, d := range columns {
		declared, counter := d.tokens[1:d.typeEnd], d.counter()
		keyEnd, isKey := d.keyEnd(constraints)
		switch {
		case len(declared) == 0 && counter == nil:
		case counter != nil:
			hasOptions := d.at(slices.Index(d.tokens, counter[len(counter)-1]) + 1).is("(")
			canCount := isKey && !hasOptions && len(declared) > 0
			inType := slices.Contains(declared, counter[0])
			if !canCount && inType && inMigration {
				// A migration that has run elsewhere cannot be edited, so it must run here too.
				// A later one may rebuild the table; until then, [BrokenCounters] finds the column.
				continue
			}
			if !canCount {
				message := fmt.Sprintf("on SQLite, only a table's one primary key counts by itself, from 1; write %s integer primary key", d.tokens[0].text)
				return "", &Refusal{LinesIn(sql[:counter[0].from]), message}
			}
			changes.replace(declared, "integer")
			if !inType {
				changes.replace(counter, "")
			}
			if !d.has("autoincrement") {
				// Like those databases, it then gives no number twice.
				changes.insert(keyEnd.to, " autoincrement")
			}
		case isKey && declared.has(integerTypes...) && (len(declared) > 1 || declared[0].text != "integer"):
			// Only the exact type integer counts. In any other key, SQLite would store a null for a missing id.
			switch {
			case d.has("null"):
			case d.has("default", "desc") || d.isForeignKey(constraints):
				// A counted id would ignore the default, or name another table's row by chance.
				changes.insert(declared[len(declared)-1].to, " not null")
			default:
				changes.replace(declared, "integer")
			}
		case declared[0].is(textTypes...) && !declared.has("text"):
			changes.insert(declared[0].from, "text ")
		case isShortDecimal(declared):
			// Or SQLite would keep 3.00 as 3, and half of it would be 1.
			changes.insert(declared[0].from, "real ")
		case declared[0].is("bool", "boolean"):
			// As a text, 'false' would be true for a script.
			at := d.find("default") + 1
			if value := textBooleans[strings.ToLower(d.at(at).text)]; value != "" {
				changes.replace(d.tokens[at:at+1], value)
			}
		}
	}
	return changes.apply(sql), nil
}

// BrokenCounters returns the columns of a create table that are meant to count by themselves, and on SQLite do not.
func BrokenCounters(sql string) (names []string) {
	columns, _ := definitionsOf(SQLite.scan.tokens(sql))
	for _, d := range columns {
		if d.counter() != nil {
			names = append(names, d.tokens[0].text)
		}
	}
	return names
}
