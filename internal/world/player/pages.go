package player

import (
	"iter"

	"knight/internal/text/codepage"
)

// ByPage groups players by code page, for text that must be laid out in bytes.
func ByPage(players iter.Seq[*Player]) iter.Seq2[*codepage.Page, []*Player] {
	return func(yield func(*codepage.Page, []*Player) bool) {
		var pages []*codepage.Page
		groups := map[*codepage.Page][]*Player{}
		for p := range players {
			page := p.Dialect.Page
			if groups[page] == nil {
				pages = append(pages, page)
			}
			groups[page] = append(groups[page], p)
		}
		for _, page := range pages {
			if !yield(page, groups[page]) {
				return
			}
		}
	}
}

// Only yields p.
func Only(p *Player) iter.Seq[*Player] { return func(yield func(*Player) bool) { yield(p) } }
