package client

import (
	"errors"
	"fmt"
	"strings"

	"knight/internal/samp/protocol"
)

// Dialog is a window that waits for an answer. It is also an event.
type Dialog struct {
	ID, Style   int
	Title, Body string
	// Buttons has two labels, of which the second may be empty.
	Buttons [2]string
}

// The styles of dialogs that have rows.
const list, tabList, tabListWithHeader = 2, 4, 5

// Rows returns what can be chosen, which is nothing unless the dialog is a list.
func (d Dialog) Rows() []string {
	rows := strings.FieldsFunc(d.Body, func(r rune) bool { return r == '\n' })
	switch d.Style {
	case list, tabList:
		return rows
	case tabListWithHeader:
		return rows[min(1, len(rows)):]
	}
	return nil
}

func (b *Bot) showDialog(m *protocol.ShowDialog) {
	b.scene.dialog = nil
	if m.Dialog >= 0 {
		d := Dialog{ID: int(m.Dialog), Style: int(m.Style), Title: m.Title, Body: m.Body, Buttons: [2]string{m.Button1, m.Button2}}
		b.scene.dialog = &d
		b.emit(d)
	}
}

// AnswerDialog presses the open dialog's first button if ok, and else its
// second. index chooses the row of a list, and text fills an input field.
func (b *Bot) AnswerDialog(ok bool, index int, text string) error {
	return b.try(func() error {
		d := b.scene.dialog
		if d == nil {
			return errors.New("no dialog is open")
		}
		answer := protocol.DialogResponse{Dialog: int16(d.ID), Item: -1, Text: text}
		if ok {
			answer.Button = 1
		}
		if rows := d.Rows(); len(rows) > 0 {
			if index < 0 || index >= len(rows) {
				return fmt.Errorf("the dialog has no row %d, only %d rows", index, len(rows))
			}
			answer.Item, b.habits.lastRow = int16(index), int16(index)
			answer.Text, _, _ = strings.Cut(rows[index], "\t")
		} else if d.Style == list || d.Style == tabList || d.Style == tabListWithHeader {
			answer.Item = b.reportedRow()
		}
		b.scene.dialog = nil
		b.send(&answer)
		return nil
	})
}

// CloseDialog takes the open dialog off the bot's screen, and tells the server nothing.
func (b *Bot) CloseDialog() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.scene.dialog = nil
}

// showCursor reports the loss of the cursor as a click on nothing, as the game does.
func (b *Bot) showCursor(on bool) {
	if b.scene.cursor && !on {
		b.report(&protocol.ClickTextDraw{TextDraw: protocol.None})
	}
	b.scene.cursor = on
}

// ClickTextDraw clicks a textdraw on the screen, by its id in [View]. The
// server must have given the bot a cursor.
func (b *Bot) ClickTextDraw(id int) error {
	return b.try(func() error {
		if t := b.scene.textDraws[uint16(id)]; t == nil || t.ID != id || !t.Selectable {
			return fmt.Errorf("no selectable textdraw %d is shown", id)
		}
		if !b.scene.cursor {
			return errors.New("the bot has no cursor: the gamemode must call SelectTextDraw first")
		}
		b.send(&protocol.ClickTextDraw{TextDraw: uint16(id)})
		return nil
	})
}

// SelectMenuRow chooses a row of the open menu, or leaves it if row is -1.
func (b *Bot) SelectMenuRow(row int) error {
	return b.try(func() error {
		switch menu := b.scene.menu; {
		case menu == nil:
			return errors.New("no menu is open")
		case row == -1:
			b.send(&protocol.MenuQuit{})
		case row < 0 || row >= len(menu.Rows):
			return fmt.Errorf("the menu has no row %d, only %d rows", row, len(menu.Rows))
		default:
			b.send(&protocol.MenuSelect{Row: uint8(row)})
		}
		b.scene.menu = nil
		return nil
	})
}

// RequestScores asks for the scoreboard. Servers answer about once in three seconds.
func (b *Bot) RequestScores() error {
	return b.act(func() { b.send(&protocol.RequestScores{}) })
}
