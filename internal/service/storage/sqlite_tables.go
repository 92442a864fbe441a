package storage

import (
	"context"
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

// definition is that of one column, or of a constraint of the table.
type definition struct {
	tokens
	// typeEnd is the index of the first token after the name and the type.
	typeEnd int
}

// definitionsOf returns those of a create table or an alter table.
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

var textBooleans = map[string]string{"'t'": "true", "'true'": "true", "'f'": "false", "'false'": "false"}

// isShortDecimal finds a type such as numeric(10, 2), whose whole part a float holds exactly.
func isShortDecimal(declared tokens) bool {
	digits, _ := strconv.Atoi(declared.at(2).text)
	decimals, _ := strconv.Atoi(declared.at(4).text)
	return declared[0].is("numeric", "decimal") && decimals > 0 && digits-decimals <= 15
}

// mendTable returns a statement that defines no column that SQLite would misread.
func mendTable(sql string, ts tokens) (string, error) {
	var changes edits
	columns, constraints := definitionsOf(ts)
	for _, d := range columns {
		declared, counter := d.tokens[1:d.typeEnd], d.counter()
		keyEnd, isKey := d.keyEnd(constraints)
		switch {
		case len(declared) == 0 && counter == nil:
		case counter != nil:
			hasOptions := d.at(slices.Index(d.tokens, counter[len(counter)-1]) + 1).is("(")
			if !isKey || hasOptions || len(declared) == 0 {
				return "", placedError{error: failure(BadSQL, "on SQLite, only a table's one primary key counts by itself, from 1; write %s integer primary key",
					d.tokens[0].text), line: linesIn(sql[:counter[0].from])}
			}
			changes.replace(declared, "integer")
			if counter[0].from > declared[len(declared)-1].from {
				changes.replace(counter, "")
			}
			if !d.has("autoincrement") {
				// Like those databases, it then gives no number twice.
				changes.insert(keyEnd.to, " autoincrement")
			}
		case isKey && strings.Contains(declared[0].text, "int") && (len(declared) > 1 || declared[0].text != "integer"):
			// Only integer counts. In any other key, SQLite would store a null for a missing id.
			if !d.has("null") {
				changes.insert(declared[len(declared)-1].to, " not null")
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

// sqliteWarnings names the columns that were meant to count, and do not. Another
// program may have made them, or a release of Knight that did not mend them.
func sqliteWarnings(l *link) (warnings []string) {
	tables := Result{keep: maxRows}
	if l.run(&tables, "select name, sql from sqlite_schema where type = 'table'") != nil {
		return nil
	}
	for _, row := range tables.Rows {
		columns, _ := definitionsOf(scanner(scanSQLite).tokens(fmt.Sprint(row[1])))
		for _, d := range columns {
			if d.counter() != nil {
				warnings = append(warnings, fmt.Sprintf("the column %s of the table %v does not count by itself on SQLite, so new rows get null; "+
					"in a new migration, copy the rows to a new table that has %[1]s integer primary key", d.tokens[0].text, row[0]))
			}
		}
	}
	return warnings
}

// columnTypes has the declared types of a connection's columns.
type columnTypes struct {
	version any
	// byColumn has the names of a column and its table, in lower case, and its type in upper case.
	byColumn map[string]map[string]string
}

// refresh reads them again if a table has changed.
func (ct *columnTypes) refresh(ctx context.Context, c *sqliteConn) error {
	version, columns := Result{keep: firstRow}, Result{keep: maxRows}
	if err := c.runAsWritten(ctx, "pragma schema_version", nil, &version); err != nil || version.Rows[0][0] == ct.version {
		return err
	}
	err := c.runAsWritten(ctx, "select c.name, t.name, c.type from sqlite_schema t, pragma_table_xinfo(t.name) c where t.type = 'table' and t.rootpage > 0", nil, &columns)
	if err != nil {
		return err
	}
	ct.version, ct.byColumn = version.Rows[0][0], map[string]map[string]string{}
	for _, row := range columns.Rows {
		column, table := strings.ToLower(fmt.Sprint(row[0])), strings.ToLower(fmt.Sprint(row[1]))
		if ct.byColumn[column] == nil {
			ct.byColumn[column] = map[string]string{}
		}
		ct.byColumn[column][table] = strings.ToUpper(fmt.Sprint(row[2]))
	}
	return nil
}

// of returns the type that a column has in the tables that a statement names, or "" if they do not agree.
func (ct *columnTypes) of(column string, statement tokens) (declared string) {
	for table, own := range ct.byColumn[column] {
		if !slices.ContainsFunc(statement, func(t token) bool { return t.isName() && t.text == table }) {
			continue
		}
		if declared != "" && declared != own {
			return ""
		}
		declared = own
	}
	return declared
}
