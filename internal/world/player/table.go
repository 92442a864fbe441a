package player

// Rows are made a page at a time, so that empty slots cost no memory.
const pageSize = 16

// Table is what one subject keeps about each player, densely by id. A row is zero when
// the player joins, and is zeroed again after they have left. It never moves.
type Table[T any] struct{ pages []*[pageSize]T }

// NewTable returns a table for the players of r.
func NewTable[T any](r *Roster) Table[T] { return newTable[T](r, &r.clears) }

// NewLastingTable returns a table whose rows outlast a restart, for what
// belongs to the connection rather than to the game.
func NewLastingTable[T any](r *Roster) Table[T] { return newTable[T](r, &r.lastingClears) }

func newTable[T any](r *Roster, clears *[]func(id int)) Table[T] {
	t := Table[T]{make([]*[pageSize]T, (r.Capacity()+pageSize-1)/pageSize)}
	*clears = append(*clears, func(id int) {
		if page := t.pages[id/pageSize]; page != nil {
			clear(page[id%pageSize:][:1])
		}
	})
	return t
}

// Of returns the row of a connected player.
func (t Table[T]) Of(p *Player) *T { return t.At(p.ID) }

// At is Of for code that has only the id at hand.
func (t Table[T]) At(id int) *T {
	page := &t.pages[uint(id)/pageSize]
	if *page == nil {
		*page = new([pageSize]T)
	}
	return &(*page)[uint(id)%pageSize]
}
