package dialog

import (
	"knight/internal/samp/protocol"
	"knight/internal/text/codepage"
)

// MakeSafe cuts and cleans the texts of a message that a script has written itself.
func MakeSafe(m *protocol.ShowDialog, page *codepage.Page) {
	safe, _ := Form{Style: Style(m.Style), Title: m.Title, Button1: m.Button1, Button2: m.Button2, Body: m.Body}.message(page)
	safe.Dialog = m.Dialog
	*m = *safe
}
