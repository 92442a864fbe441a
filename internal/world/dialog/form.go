package dialog

import (
	"slices"
	"strings"

	"knight/internal/samp/protocol"
	"knight/internal/samp/safetext"
	"knight/internal/text/codepage"
)

// Style is the kind of a dialog, numbered as on the wire.
type Style uint8

// The styles.
const (
	Message Style = iota
	Input
	List
	Password
	TabList
	TabListHeaders
)

// What a client can take, in bytes.
const (
	maxBody     = protocol.MaxDialogBody - 1
	maxFirstRow = 130 // of a plain list
	maxRow      = 256
	maxCell     = 128
	maxColumns  = 4
)

func (s Style) hasRows() bool { return s == List || s == TabList || s == TabListHeaders }

// Form is what a dialog shows.
type Form struct {
	Style                         Style
	Title, Body, Button1, Button2 string
}

// Table makes a body of rows of cells, in which no text can start another row
// or cell.
func Table(rows [][]string) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			// A client may skip what is empty, which would shift the rest.
			cells[j] = safetext.Plain(cell, "")
			if cell == "" {
				cells[j] = " "
			}
		}
		lines[i] = strings.Join(cells, "\t")
		if len(row) == 0 {
			lines[i] = " "
		}
	}
	return strings.Join(lines, "\n")
}

// message returns the form cut to what a client can take, and the whole text
// of each row that can be chosen.
func (f Form) message(page *codepage.Page) (m *protocol.ShowDialog, rows []string) {
	short := func(text string, limit int) string { return safetext.Cut(safetext.Plain(text, ""), limit, page) }
	m = &protocol.ShowDialog{
		Style: uint8(f.Style), Title: short(f.Title, protocol.MaxDialogTitle),
		Button1: short(f.Button1, protocol.MaxShortText), Button2: short(f.Button2, protocol.MaxShortText),
	}
	body := safetext.Plain(f.Body, "\n\t")
	if !f.Style.hasRows() {
		m.Body = safetext.Cut(body, maxBody, page)
		return m, nil
	}
	var shown []string
	size, first := -1, true
	for line := range strings.SplitSeq(body, "\n") {
		fitted := f.fitRow(line, first, page)
		size += 1 + page.Len(fitted)
		if size > maxBody {
			break
		}
		shown, rows, first = append(shown, fitted), append(rows, line), first && line == ""
	}
	m.Body = strings.Join(shown, "\n")
	if rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	if f.Style == TabListHeaders && len(rows) > 0 {
		rows = rows[1:]
	}
	return m, rows
}

func (f Form) fitRow(row string, first bool, page *codepage.Page) string {
	switch {
	case f.Style != List:
		cells := strings.SplitN(row, "\t", maxColumns)
		for i, cell := range cells {
			cells[i] = safetext.Cut(strings.ReplaceAll(cell, "\t", " "), maxCell, page)
		}
		row = strings.Join(cells, "\t")
	case first:
		return safetext.Cut(row, maxFirstRow, page)
	}
	return safetext.Cut(row, maxRow, page)
}

// rowText is what an honest client reports of a row: its first cell, without colours.
func (s Style) rowText(row string) string {
	if s != List {
		row, _, _ = strings.Cut(row, "\t")
	}
	return safetext.WithoutColours(row)
}

// chosenText returns the text of a row. Some clients do not count empty rows.
// The text that the client claims is used only to find out whether it does.
func (s Style) chosenText(rows []string, index int, claimed string) string {
	filled := slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return row == "" })
	if index < len(filled) && s.rowText(filled[index]) == claimed {
		return claimed
	}
	return s.rowText(rows[index])
}
