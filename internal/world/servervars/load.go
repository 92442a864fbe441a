package servervars

import "reflect"

// InForce returns the values that the outside sees, which a load does not
// change before it has worked.
func (s *Vars) InForce() *Values {
	if s.running != nil {
		return s.running
	}
	return &s.Values
}

// Begin starts a load, also after one that failed: it declares on the defaults.
func (s *Vars) Begin() {
	if s.running == nil {
		s.running = new(s.Values)
	}
	s.assign(s.defaults)
}

// assign spares the counts of classes and vehicles, which their subjects keep.
func (s *Vars) assign(v Values) {
	v.Game.ClassCount, v.Game.Models = s.Game.ClassCount, s.Game.Models
	s.Values = v
}

// Commit ends a load. A value that it declared as the last load did stays as
// play has left it; any other takes effect, and clients hear what differs.
func (s *Vars) Commit() {
	if s.running == nil {
		return
	}
	fresh, old := s.Values, s.running
	merged := fresh
	keepUnchanged(reflect.ValueOf(&merged).Elem(), reflect.ValueOf(s.declared), reflect.ValueOf(*old))
	merged.OwnRules = mergeRules(fresh.OwnRules, s.declared.OwnRules, old.OwnRules)
	s.assign(merged)
	s.declared, s.running = fresh, nil

	game, e := s.Game, s.Edit(false)
	if game.Weather != old.Game.Weather {
		e.SetWeather(game.Weather)
	}
	if game.Hour != old.Game.Hour {
		e.SetHour(game.Hour)
	}
	if game.Gravity != old.Game.Gravity {
		e.SetGravity(game.Gravity)
	}
	if game.StuntBonus != old.Game.StuntBonus {
		e.SetStuntBonus(game.StuntBonus)
	}
}

// keepUnchanged puts running's value into each field of fresh that equals declared's.
func keepUnchanged(fresh, declared, running reflect.Value) {
	switch {
	case fresh.Kind() == reflect.Struct:
		for i := range fresh.NumField() {
			keepUnchanged(fresh.Field(i), declared.Field(i), running.Field(i))
		}
	case fresh.Kind() == reflect.Map: // merged key by key, in Commit
	case fresh.Equal(declared):
		fresh.Set(running)
	}
}

// Restart forgets what play has done to the rules of the game. A load must follow.
func (s *Vars) Restart() {
	s.Begin()
	s.running.Play = s.declared.Play
}
