package servervars

import (
	"reflect"
	"slices"

	"knight/internal/machine/owner"
)

// InForce returns the values that the outside sees, which a load does not
// change before it has worked.
func (s *Vars) InForce() *Values {
	if s.running != nil {
		return s.running
	}
	return &s.Values
}

// Layer holds the settings that one script declared as it loaded. Layers lie
// over the defaults, and a newer layer overrides an older one.
type Layer struct {
	vars *Vars
	// The script's last load began with base and left values.
	base, values Values
	// draft is what a suspended load has declared so far.
	draft Values
}

// NewLayer returns an empty layer, which lasts until o is dropped. To take its
// values out of force, commit an empty load first.
func (s *Vars) NewLayer(o *owner.Owner) *Layer {
	l := &Layer{vars: s}
	s.layers = append(s.layers, l)
	o.OnDrop(func() { s.layers = slices.DeleteFunc(s.layers, func(other *Layer) bool { return other == l }) })
	return l
}

// declared returns the defaults with layers laid over them.
func (s *Vars) declared(layers []*Layer) Values {
	v := s.defaults
	for _, l := range layers {
		v.applyChanges(l.base, l.values)
	}
	return v
}

// below returns what the older layers declare.
func (l *Layer) below() Values {
	s := l.vars
	return s.declared(s.layers[:slices.Index(s.layers, l)])
}

// Begin starts a load of the layer's script, also after one that failed. The
// script starts from the values of the older layers.
func (l *Layer) Begin() {
	s := l.vars
	if s.running == nil {
		s.running = new(s.Values)
	}
	s.loading = l
	s.assign(l.below())
}

// Suspend puts a load aside, so that the game can run on the values in force.
func (l *Layer) Suspend() {
	s := l.vars
	l.draft = s.Values
	s.assign(*s.InForce())
	s.loading, s.running = nil, nil
}

// Continue takes up a load after [Layer.Suspend].
func (l *Layer) Continue() {
	s := l.vars
	s.loading, s.running = l, new(s.Values)
	s.assign(l.draft)
}

// assign leaves the counts of classes and vehicles, which their subjects keep.
func (s *Vars) assign(v Values) {
	v.Game.ClassCount, v.Game.Models = s.Game.ClassCount, s.Game.Models
	s.Values = v
}

// Commit ends a load. Where it declared the same as the last load, changes made
// during play are kept. Other values take effect, and clients are told.
func (s *Vars) Commit() {
	if s.running == nil {
		return
	}
	l, old := s.loading, s.running
	before := s.declared(s.layers)
	l.base, l.values = l.below(), s.Values
	merged := *old
	merged.applyChanges(before, s.declared(s.layers))
	s.assign(merged)
	s.loading, s.running = nil, nil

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

// applyChanges gives v each value of after that differs from that of before.
func (v *Values) applyChanges(before, after Values) {
	copyChangedFields(reflect.ValueOf(v).Elem(), reflect.ValueOf(before), reflect.ValueOf(after))
	v.OwnRules = changedRules(v.OwnRules, before.OwnRules, after.OwnRules)
}

func copyChangedFields(v, before, after reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			copyChangedFields(v.Field(i), before.Field(i), after.Field(i))
		}
	case v.Kind() == reflect.Map: // see changedRules
	case !after.Equal(before):
		v.Set(after)
	}
}

// Restart undoes the changes made to the rules of the game during play. A load
// of the layer's script must follow.
func (l *Layer) Restart() {
	l.Begin()
	s := l.vars
	s.running.Play = s.declared(s.layers).Play
}
