package takeover

import (
	"fmt"
	"strings"
	"testing"

	"knight/internal/dev/playertest"
	"knight/internal/machine/owner"
	"knight/internal/world/player"
	"knight/internal/world/pool"
)

var loading, greeting, handling = Scope{Loading: true}, Scope{Greeting: true}, Scope{}

// yard has room for four crates, and notes what is done to them.
type yard struct {
	*playertest.Room
	*Tracker
	t      *testing.T
	crates pool.Pool[crate]
	notes  []string
}

type crate struct {
	Tag
	yard      *yard
	id, loads int
}

func newYard(t *testing.T) *yard {
	room := playertest.NewRoom()
	return &yard{Room: room, Tracker: NewTracker(nil, room.Roster), t: t, crates: pool.New[crate]("crates", 0, 3)}
}

func (c *crate) note(what string) { c.yard.notes = append(c.yard.notes, fmt.Sprint(what, c.id)) }
func (c *crate) Renew()           { c.note("renew") }
func (c *crate) Settle()          { c.note("settle") }
func (c *crate) Loaded()          { c.loads++ }
func (c *crate) Destroy() {
	c.Forget()
	c.yard.crates.Remove(c.id)
	c.note("destroy")
}

// make creates a crate for each letter, which stands for its arguments.
func (y *yard) make(scope Scope, p *player.Player, letters string) {
	for _, args := range letters {
		_, err := Create(y.Tracker, scope, p, args, func() (c *crate, err error) {
			c = &crate{yard: y}
			if c.id, err = y.crates.Add(c); err == nil {
				c.note("new")
			}
			return c, err
		})
		if err != nil {
			y.notes = append(y.notes, "full")
		}
	}
}

func (y *yard) load(letters string) {
	y.notes = nil
	y.Begin()
	y.make(loading, nil, letters)
	y.Commit()
}

func (y *yard) expect(want string) {
	y.t.Helper()
	if got := strings.Join(y.notes, " "); got != want {
		y.t.Errorf("\n got %s\nwant %s", got, want)
	}
	y.notes = nil
}

func TestALoadTakesOverEqualEntitiesInOrder(t *testing.T) {
	y := newYard(t)
	y.load("aab")
	y.load("bac")
	y.expect("renew2 renew0 new3 destroy1 settle0 settle2")
}

func TestAnEntityIsHeldUntilItSettles(t *testing.T) {
	y := newYard(t)
	y.load("a")
	y.Begin()
	y.make(loading, nil, "ab")
	if !y.crates.Get(0).Held() || y.crates.Get(1).Held() {
		t.Error("only the old crate should be held")
	}
	y.Commit()
	if y.crates.Get(0).Held() {
		t.Error("it is still held")
	}
}

func TestWhatPlayDestroyedIsMadeAnew(t *testing.T) {
	y := newYard(t)
	y.load("a")
	y.crates.Get(0).Destroy()
	y.load("a")
	y.expect("new0")
}

func TestAFullPoolGivesUpOnlyWhatIsUnclaimed(t *testing.T) {
	y := newYard(t)
	y.make(handling, nil, "h")
	y.load("abc")
	y.load("cxyz")
	y.expect("renew3 destroy2 new2 destroy1 new1 full settle3")
}

func TestAFailedLoadLeavesNothingBehind(t *testing.T) {
	y := newYard(t)
	y.load("ab")
	y.Begin()
	y.make(loading, nil, "ax")
	y.load("ab")
	y.expect("renew0 renew1 destroy2 settle0 settle1")
}

func TestAGreetingOwnsOnlyWhatItMakesForAPlayer(t *testing.T) {
	y := newYard(t)
	ann, bob := y.Join(t), y.Join(t)
	y.make(greeting, nil, "a")
	y.make(greeting, ann, "a")
	y.make(greeting, bob, "a")
	y.make(handling, bob, "a")
	y.notes = nil
	y.Begin()
	y.make(Scope{Greeting: true, Resuming: true}, bob, "a")
	y.Commit()
	y.expect("renew2 destroy1 settle2")

	y.Part(bob)
	y.Clear()
	y.expect("destroy0")
}

func TestOnceRunsAgainOnlyAfterAFailureOrARestart(t *testing.T) {
	y := newYard(t)
	failed := y.Once("houses")
	y.make(Scope{Once: failed}, nil, "ab")
	failed.Undo()
	y.expect("new0 new1 destroy1 destroy0")

	y.make(Scope{Once: y.Once("houses")}, nil, "a")
	y.load("")
	y.expect("")
	if y.Once("houses") != nil {
		t.Error("it would run twice")
	}
	y.Clear()
	y.expect("destroy0")
	if y.Once("houses") == nil {
		t.Error("it would not run after a restart")
	}
}

func TestAnEntityIsRecordedOnce(t *testing.T) {
	y := newYard(t)
	y.make(handling, nil, "h")
	y.load("a")
	y.load("ab")
	for id, want := range []int{1, 1, 1} {
		if got := y.crates.Get(id).loads; got != want {
			t.Errorf("crate %d was recorded %d times, want %d", id, got, want)
		}
	}
}

func TestAScriptLeavesTheEntitiesOfAnotherAlone(t *testing.T) {
	y := newYard(t)
	first := y.Tracker
	y.load("ab")
	y.Once("houses")

	var second owner.Owner
	y.Tracker = NewTracker(&second, y.Roster)
	y.load("ab")
	y.expect("new2 new3")
	y.load("abc")
	y.expect("renew2 renew3 full settle2 settle3")
	if y.Once("houses") == nil {
		t.Error("the scripts share their keys")
	}
	second.Drop()
	y.expect("destroy3 destroy2")

	y.Tracker = first
	y.load("ab")
	y.expect("renew0 renew1 settle0 settle1")
}

func BenchmarkCreate(b *testing.B) {
	tracker := NewTracker(nil, playertest.NewRoom().Roster)
	b.ReportAllocs()
	for b.Loop() {
		c, _ := Create(tracker, handling, nil, 1, func() (*crate, error) { return &crate{}, nil })
		c.Forget()
		tracker.EndTurn()
	}
}

func TestALoadTakesOverWhatPlayMadeAfterItsOwn(t *testing.T) {
	y := newYard(t)
	y.make(handling, nil, "ah")
	y.make(loading, nil, "a")
	y.load("a")
	y.expect("renew2 settle2")
	y.load("aa")
	y.expect("renew2 renew0 settle0 settle2")
	y.load("")
	y.expect("destroy0 destroy2")
}

func TestAFailedLoadGivesBackWhatPlayMade(t *testing.T) {
	y := newYard(t)
	y.make(handling, nil, "h")
	y.load("ab")
	y.Begin()
	y.make(loading, nil, "hx")
	y.notes = nil
	y.Begin()
	y.make(loading, nil, "ay")
	y.Commit()
	counts := y.LastLoad()
	y.expect("renew1 destroy3 new3 destroy2 settle1")
	if want := (Counts{Kept: 2, Made: 1, Destroyed: 1}); counts != want || y.crates.Get(0).Held() {
		t.Errorf("got %+v, want %+v and no held crate", counts, want)
	}
}

func TestDestroyedEntitiesLeaveNothingInTheTracker(t *testing.T) {
	y := newYard(t)
	for i := range 1000 {
		key, _ := y.Key(handling, fmt.Sprint(i))
		y.make(Scope{Key: key}, nil, "a")
		key.Finish()
		y.EndTurn()
		y.crates.Get(0).Destroy()
	}
	if len(y.tags) > 1 || len(y.keys) > 0 {
		t.Errorf("%d tags and %d keys are left", len(y.tags), len(y.keys))
	}
}
