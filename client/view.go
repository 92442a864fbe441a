package client

import (
	"maps"
	"slices"
)

// Vec3 is a position in metres.
type Vec3 struct{ X, Y, Z float32 }

// View is what a bot has been told of the game. Lists are ordered by id, and
// colours are 0xRRGGBBAA.
type View struct {
	Self Self
	// Players and the lists after it hold what is streamed in or shown.
	Players   []Player
	Vehicles  []Vehicle
	Objects   []Object
	Pickups   []Pickup
	Labels    []Label
	Actors    []Actor
	TextDraws []TextDraw
	GangZones []GangZone
	// Checkpoint, RaceCheckpoint, Dialog and Menu are nil when there is none.
	Checkpoint     *Checkpoint
	RaceCheckpoint *Checkpoint
	Dialog         *Dialog
	Menu           *Menu
	// Scoreboard has everyone. Scores are as of the last [Bot.RequestScores].
	Scoreboard []Score
}

// Self is the bot's own character.
type Self struct {
	// Spawned is false in class selection, while dead and while spectating.
	Spawned, Spectating, Frozen bool
	// Dead is true from a death until the respawn or the selection screen.
	Dead bool
	// Moving is true until it has reached the goal of [Bot.MoveTo].
	Moving         bool
	Pos            Vec3
	Angle          float32
	Health, Armour float32
	Money          int
	Interior       int
	Skin, Team     int
	// Weapon is the one in its hand. Ammo has all that it carries, by weapon id.
	Weapon int
	Ammo   map[int]int
	// Vehicle is 0 on foot. Seat 0 is the driver's.
	Vehicle, Seat int
}

// Player is another player in sight.
type Player struct {
	ID         int
	Name       string
	Pos        Vec3
	Skin, Team int
	// Health and Armour are as coarse as sync carries them.
	Health, Armour int
	Weapon         int
	Vehicle, Seat  int
}

// Vehicle is one in sight.
type Vehicle struct {
	ID, Model int
	Pos       Vec3
	Angle     float32
	Health    float32
}

// Object is a global object or one of the bot's own. A moving one is shown at its goal.
type Object struct {
	ID, Model int
	Pos       Vec3
}

// Pickup is one in sight. Its id is the client's, which need not be the script's.
type Pickup struct {
	ID, Model, Type int
	Pos             Vec3
}

// Label is a text that floats in the world.
type Label struct {
	ID     int
	Text   string
	Colour uint32
	Pos    Vec3
}

// Actor is a character that nobody plays.
type Actor struct {
	ID, Skin int
	Pos      Vec3
}

// TextDraw is a text on the screen. The bot's own have ids from 2048.
type TextDraw struct {
	ID         int
	Text       string
	Selectable bool
}

// GangZone is a coloured area of the map.
type GangZone struct {
	ID       int
	Colour   uint32
	Flashing bool
}

// Checkpoint is a place to go to.
type Checkpoint struct {
	Pos    Vec3
	Radius float32
}

// Menu is one of the game's own, with the rows of its first column.
type Menu struct {
	Title string
	Rows  []string
}

// Score is a line of the scoreboard.
type Score struct {
	ID     int
	Name   string
	Colour uint32
	Score  int
}

// View returns a copy of what the bot knows now.
func (b *Bot) View() View {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := &b.scene
	v := View{
		Self: b.body.Self, Players: s.players.list(), Vehicles: s.vehicles.list(), Objects: s.objects.list(),
		Pickups: s.pickups.list(), Labels: s.labels.list(), Actors: s.actors.list(),
		TextDraws: s.textDraws.list(), GangZones: s.gangZones.list(), Scoreboard: b.scoreboard.list(),
		Checkpoint: copyOf(s.checkpoint), RaceCheckpoint: copyOf(s.raceCheckpoint), Dialog: copyOf(s.dialog), Menu: copyOf(s.menu),
	}
	v.Self.Ammo = map[int]int{}
	for _, slot := range b.body.slots {
		if slot.Ammo > 0 {
			v.Self.Ammo[int(slot.Weapon)] = int(slot.Ammo)
		}
	}
	for i := range v.Players {
		v.Players[i].Name = b.scoreboard.edit(uint16(v.Players[i].ID)).Name
	}
	if v.Menu != nil {
		v.Menu.Rows = slices.Clone(v.Menu.Rows)
	}
	return v
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// byID holds one kind of entity.
type byID[T any] map[uint16]*T

// put ignores an id beyond the game's largest pool, which bounds the memory.
func (m *byID[T]) put(id uint16, item T) {
	const largestPool = 4096
	if *m == nil {
		*m = byID[T]{}
	}
	if id < largestPool {
		(*m)[id] = &item
	}
}

// edit returns the entity, or a dummy: sync can arrive before the message that adds its sender.
func (m byID[T]) edit(id uint16) *T {
	if item := m[id]; item != nil {
		return item
	}
	return new(T)
}

func (m byID[T]) list() []T {
	list := make([]T, 0, len(m))
	for _, id := range slices.Sorted(maps.Keys(m)) {
		list = append(list, *m[id])
	}
	return list
}
