// Package takeover keeps the world steady across reloads. What a script creates
// while it loads belongs to that load: the next version takes over each entity
// that it creates with the same arguments, and the rest are destroyed. Each
// script has a tracker of its own, so a load never sees another script's entities.
package takeover

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"

	"knight/internal/machine/owner"
	"knight/internal/world/order"
	"knight/internal/world/player"
	"knight/internal/world/pool"
)

// Entity is anything that a script creates. It embeds a [Tag].
type Entity interface {
	// Destroy removes it from the world, and calls [Tag.Forget].
	Destroy()
	// Renew says that the new version has created it again. It goes back to the
	// properties of a fresh one, for the script to set anew, but keeps the changes
	// made during play. While [Tag.Held] its setters send nothing to clients.
	// A load that fails is followed by another, so Renew may come twice.
	Renew()
	// Settle ends the takeover, and sends clients only what has changed.
	Settle()
	tag() *Tag
}

// Recorder is an entity that needs to know in what state its first load left it.
type Recorder interface {
	// Loaded is called when the load that created the entity has worked.
	Loaded()
}

// Tag is the tracker's record of an entity. Its zero value is untracked.
type Tag struct {
	tracker *Tracker
	entity  Entity
	recipe  recipe
	serial  uint64
	scope   Scope
	held    bool
}

// recipe is what makes two creations the same.
type recipe struct {
	kind   reflect.Type
	player *player.Player // nil for a global entity
	args   any
}

func (t *Tag) tag() *Tag { return t }

// Held reports whether the entity is between Renew and Settle.
func (t *Tag) Held() bool { return t.held }

// Forget tells the tracker that the entity is gone.
func (t *Tag) Forget() {
	if t.tracker != nil {
		delete(t.tracker.tags[t.recipe.player], t)
		t.tracker, t.held, t.recipe = nil, false, recipe{}
	}
}

// Scope says what the code that creates an entity is doing. In the zero scope,
// a handler's, reloads leave the entity alone.
type Scope struct {
	// Loading is set at the top level and in system.start.
	Loading bool
	// Greeting is set in OnPlayerConnect and OnPlayerResume. What they create
	// for one player belongs to the load; their global entities do not.
	Greeting bool
	// Once is the run of system.once, if any.
	Once *Once
}

func (t *Tag) belongsToLoad() bool {
	return t.scope.Loading || (t.scope.Greeting && t.recipe.player != nil)
}

// Tracker knows every entity that one script has created.
type Tracker struct {
	// tags are by player, which is nil for global entities.
	tags   map[*player.Player]map[*Tag]struct{}
	serial uint64
	// During a load: what the last one made, in order and by recipe.
	previous  []*Tag
	unclaimed map[recipe][]*Tag
	// recorders are the new entities of the load under way that are a [Recorder].
	recorders []*Tag
	// done has the keys of system.once that have run.
	done map[string]bool
}

// NewTracker returns a tracker that forgets a player's entities when the
// player leaves. When o is dropped, it destroys all its entities and ends.
func NewTracker(o *owner.Owner, players *player.Roster) *Tracker {
	t := &Tracker{tags: map[*player.Player]map[*Tag]struct{}{}, done: map[string]bool{}}
	left := players.Left.ListenAt(order.ForgetEntities, func(p *player.Player, _ player.Reason) {
		for tag := range t.tags[p] {
			tag.Forget()
		}
		delete(t.tags, p)
	})
	o.OnDrop(func() {
		t.Clear()
		left.Remove()
	})
	return t
}

// Create returns the entity that the last load made with equal args, which
// must be comparable, or else a new one. p is nil for a global entity.
func Create[E Entity](t *Tracker, scope Scope, p *player.Player, args any, create func() (E, error)) (E, error) {
	fresh := Tag{tracker: t, scope: scope, recipe: recipe{reflect.TypeFor[E](), p, args}}
	if fresh.belongsToLoad() {
		if old := t.claim(fresh.recipe); old != nil {
			old.held = true
			old.entity.Renew()
			return old.entity.(E), nil
		}
	}
	entity, err := create()
	for errors.Is(err, pool.ErrFull) && t.evict(fresh.recipe) {
		entity, err = create()
	}
	if err != nil {
		return entity, err
	}
	t.serial++
	fresh.entity, fresh.serial = entity, t.serial
	tag := entity.tag()
	*tag = fresh
	if t.tags[p] == nil {
		t.tags[p] = map[*Tag]struct{}{}
	}
	t.tags[p][tag] = struct{}{}
	if _, records := tag.entity.(Recorder); records && scope.Loading && t.unclaimed != nil {
		t.recorders = append(t.recorders, tag)
	}
	return entity, nil
}

func (t *Tracker) claim(r recipe) *Tag {
	for queue := t.unclaimed[r]; len(queue) > 0; queue = t.unclaimed[r] {
		t.unclaimed[r] = queue[1:]
		if queue[0].tracker != nil {
			return queue[0]
		}
	}
	return nil
}

// isUnclaimed reports whether the new version has yet to take over a tag of the
// previous load. Tags of one recipe are claimed oldest first.
func (t *Tracker) isUnclaimed(tag *Tag) bool {
	queue := t.unclaimed[tag.recipe]
	return tag.tracker != nil && len(queue) > 0 && tag.serial >= queue[0].serial
}

// evict makes room in a full pool by destroying an entity that the new
// version has not asked for so far.
func (t *Tracker) evict(like recipe) bool {
	for _, tag := range slices.Backward(t.previous) {
		if tag.recipe.kind == like.kind && tag.recipe.player == like.player && t.isUnclaimed(tag) {
			tag.entity.Destroy()
			return true
		}
	}
	return false
}

func (t *Tracker) inOrder(wanted func(*Tag) bool) []*Tag {
	var all []*Tag
	for _, owned := range t.tags {
		all = slices.AppendSeq(all, maps.Keys(owned))
	}
	all = slices.DeleteFunc(all, func(tag *Tag) bool { return !wanted(tag) })
	slices.SortFunc(all, func(a, b *Tag) int { return cmp.Compare(a.serial, b.serial) })
	return all
}

// Begin starts a load, also after one that failed.
func (t *Tracker) Begin() {
	t.recorders = nil
	t.previous, t.unclaimed = t.inOrder((*Tag).belongsToLoad), map[recipe][]*Tag{}
	for _, tag := range t.previous {
		t.unclaimed[tag.recipe] = append(t.unclaimed[tag.recipe], tag)
	}
}

// Commit ends a load: it destroys what was not taken over, and sends clients what has changed.
func (t *Tracker) Commit() {
	for _, tag := range t.previous {
		if t.isUnclaimed(tag) {
			tag.entity.Destroy()
		}
	}
	previous := t.previous
	t.previous, t.unclaimed = nil, nil
	for _, tag := range previous {
		if tag.held {
			tag.held = false
			tag.entity.Settle()
		}
	}
	for _, tag := range t.recorders {
		tag.entity.(Recorder).Loaded()
	}
	t.recorders = nil
}

func (t *Tracker) destroy(wanted func(*Tag) bool) {
	for _, tag := range slices.Backward(t.inOrder(wanted)) {
		if tag.tracker != nil {
			tag.entity.Destroy()
		}
	}
}

// Clear destroys every entity and lets each system.once run again, for a restart.
func (t *Tracker) Clear() {
	t.destroy(func(*Tag) bool { return true })
	clear(t.done)
}
