package player

// Table is what one subject keeps about each player, densely by id. A row is
// zero when he joins, and is zeroed again after he has left.
type Table[T any] struct{ rows []T }

// NewTable returns a table for the players of r.
func NewTable[T any](r *Roster) Table[T] { return newTable[T](r, &r.clears) }

// NewLastingTable returns a table whose rows outlast a restart, for what
// belongs to the connection rather than to the game.
func NewLastingTable[T any](r *Roster) Table[T] { return newTable[T](r, &r.lastingClears) }

func newTable[T any](r *Roster, clears *[]func(id int)) Table[T] {
	t := Table[T]{make([]T, r.Capacity())}
	*clears = append(*clears, func(id int) { clear(t.rows[id : id+1]) })
	return t
}

// Of returns the row of a connected player.
func (t Table[T]) Of(p *Player) *T { return &t.rows[p.ID] }
