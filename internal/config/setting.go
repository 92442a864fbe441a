package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"knight/internal/text/codepage"
	"knight/internal/text/suggest"
)

type section struct {
	name, doc string
	settings  []*setting
}

// A setting is what the tags of one field declare.
type setting struct {
	section, key     string
	doc              string
	fallback, sample string
	min, max         string // "" leaves that end open
	kind             *kind
	inCodepage       bool
	index            []int // of its field in Config
}

var sections, settings = declared()

func declared() (sections []section, all []*setting) {
	for outer := range reflect.TypeFor[Config]().Fields() {
		sec := section{name: outer.Tag.Get("key"), doc: outer.Tag.Get("doc")}
		if sec.name == "" {
			continue
		}
		for field := range outer.Type.Fields() {
			s := &setting{
				section:    sec.name,
				key:        field.Tag.Get("key"),
				doc:        field.Tag.Get("doc"),
				fallback:   field.Tag.Get("default"),
				sample:     field.Tag.Get("sample"),
				kind:       kindOf(field),
				inCodepage: field.Tag.Get("codepage") == "true",
				index:      slices.Concat(outer.Index, field.Index),
			}
			s.min, s.max, _ = strings.Cut(field.Tag.Get("range"), "..")
			sec.settings = append(sec.settings, s)
		}
		sections, all = append(sections, sec), append(all, sec.settings...)
	}
	return sections, all
}

func (s *setting) name() string { return s.section + "." + s.key }

func (s *setting) variable() string { return variablePrefix(s.section) + strings.ToUpper(s.key) }

func variablePrefix(section string) string { return "KNIGHT_" + strings.ToUpper(section) + "_" }

func (s *setting) field(c *Config) reflect.Value {
	return reflect.ValueOf(c).Elem().FieldByIndex(s.index)
}

// set parses text and stores the value, or says what is wrong with it.
func (s *setting) set(c *Config, text string) error {
	// Anyone could guess such a password.
	if s.isSecret() && strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}") {
		return fmt.Errorf("%s: ${...} is not replaced by a variable's value here; give the value itself, or leave this out and set %s", s.name(), s.variable())
	}
	value, err := s.kind.parse(text)
	if err == nil && (!s.inRange(value) || s.kind == pathKind && text == "" && s.fallback != "") {
		err = errMalformed
	}
	likeURL := strings.Contains(text, "@") || strings.Contains(text, "://")
	switch {
	case err == nil:
		s.field(c).Set(reflect.ValueOf(value))
		return nil
	case likeURL && (errors.Is(err, errMalformed) || strings.Contains(err.Error(), text)):
		return fmt.Errorf("%s must be %s; the value is not shown, since a URL may hold a password", s.name(), s.accepts())
	case errors.Is(err, errMalformed):
		return fmt.Errorf("%s must be %s, not %.60q", s.name(), s.accepts(), text)
	}
	return fmt.Errorf("%s: %w", s.name(), err)
}

func (s *setting) isSecret() bool { return s.key == "password" || s.key == "token" }

// fit returns text as the players' code page can carry it, or why it cannot.
func (s *setting) fit(page *codepage.Page, text string) (string, error) {
	if _, lacks := page.Lacks(text); !s.inCodepage || !lacks {
		return text, nil
	}
	// Some systems write an accent apart from its letter.
	text = norm.NFC.String(text)
	if s.isSecret() {
		return text, page.CheckPassword(text)
	}
	return text, page.CheckShown(text)
}

func (s *setting) inRange(value any) bool {
	n := reflect.ValueOf(value)
	return (s.min == "" || n.Int() >= s.declaredValue(s.min).Int()) &&
		(s.max == "" || n.Int() <= s.declaredValue(s.max).Int())
}

// declaredValue parses the text of a tag, which only a programmer can get wrong.
func (s *setting) declaredValue(text string) reflect.Value {
	value, err := s.kind.parse(text)
	if err != nil {
		panic(fmt.Sprintf("config: %q in the tags of %s: %v", text, s.name(), err))
	}
	return reflect.ValueOf(value)
}

// accepts describes the valid values, for errors and for the manual.
func (s *setting) accepts() string {
	switch {
	case s.max != "":
		return fmt.Sprintf("%s from %s to %s", s.kind.noun, s.min, s.max)
	case s.min != "":
		return fmt.Sprintf("%s, at least %s", s.kind.noun, s.min)
	}
	return s.kind.noun
}

// find returns the setting whose label is name, or nil.
func find(name string, label func(*setting) string) *setting {
	if i := slices.IndexFunc(settings, func(s *setting) bool { return label(s) == name }); i >= 0 {
		return settings[i]
	}
	return nil
}

// nearest returns the candidate whose label is most like name, and whether it is near enough
// to be a typing mistake.
func nearest(name string, candidates []*setting, label func(*setting) string) (*setting, bool) {
	labels := make([]string, len(candidates))
	for i, s := range candidates {
		labels[i] = label(s)
	}
	best, near := suggest.Nearest(name, labels)
	return candidates[slices.Index(labels, best)], near
}

func findSection(name string) (section, bool) {
	if i := slices.IndexFunc(sections, func(s section) bool { return s.name == name }); i >= 0 {
		return sections[i], true
	}
	return section{}, false
}

// Default returns the settings of a server that is given none.
func Default() Config {
	var c Config
	for _, s := range settings {
		s.field(&c).Set(s.declaredValue(s.fallback))
	}
	return c
}

// Get returns the value of a setting such as "server.port", with the type of
// its field, and whether there is such a setting.
func (c *Config) Get(key string) (any, bool) {
	s := find(key, (*setting).name)
	if s == nil {
		return nil, false
	}
	return s.field(c).Interface(), true
}
