package vm

import (
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no time zones of their own

	"github.com/dop251/goja"
	"golang.org/x/text/cases"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"knight/scripting/internal/bundle"
)

// maxCached bounds the time zones and collators that are kept, since a player may name them.
const maxCached = 64

// locales handles the locale arguments that goja ignores, since it has no Intl. Time
// zones, sorting and letter case follow them. Any other gets a warning, once for each line.
type locales struct {
	script    *Script
	zones     map[string]*time.Location
	collators map[collation]*collate.Collator
	warned    map[bundle.Position]bool
}

type collation struct {
	locale, sensitivity string
	numeric             bool
}

func (s *Script) installLocales() {
	l := &locales{s, map[string]*time.Location{}, map[collation]*collate.Collator{}, map[bundle.Position]bool{}}
	for _, class := range []string{"Number", "BigInt"} {
		// goja's is toString by another name, which takes a locale for a radix.
		l.replace(l.prototype(class), "toLocaleString", l.ignoring("format a number with toFixed, and group its digits with replace"))
	}
	for _, prototype := range []*goja.Object{l.prototype("Array"), l.prototype("Uint8Array").Prototype()} {
		l.replace(prototype, "toLocaleString", l.ignoring("format each item, and join them"))
	}
	l.replace(l.prototype("Date"), "toLocaleString", l.date("01/02/2006, 15:04:05"))
	l.replace(l.prototype("Date"), "toLocaleDateString", l.date("01/02/2006"))
	l.replace(l.prototype("Date"), "toLocaleTimeString", l.date("15:04:05"))
	l.replace(l.prototype("String"), "toLocaleUpperCase", l.letterCase(cases.Upper))
	l.replace(l.prototype("String"), "toLocaleLowerCase", l.letterCase(cases.Lower))
	l.replace(l.prototype("String"), "localeCompare", l.compare)
}

// localeMethod is a method's replacement. plain is goja's own.
type localeMethod func(name string, c goja.FunctionCall, plain Native) goja.Value

func (l *locales) prototype(class string) *goja.Object {
	return l.script.Runtime.Get(class).(*goja.Object).Get("prototype").(*goja.Object)
}

func (l *locales) replace(prototype *goja.Object, name string, method localeMethod) {
	old := prototype.Get(name).(*goja.Object)
	plain := old.Export().(Native)
	replacement := l.script.Function(name, func(c goja.FunctionCall) goja.Value { return method(name, c, plain) })
	// A new function takes any length, and these properties are writable.
	_ = replacement.DefineDataProperty("length", old.Get("length"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	_ = prototype.Set(name, replacement)
}

func (l *locales) ignoring(advice string) localeMethod {
	return func(name string, c goja.FunctionCall, plain Native) goja.Value {
		l.warn(name, advice, append(ignoredLocale(localeOf(c.Argument(0))), otherOptions(c.Argument(1))...))
		return plain(goja.FunctionCall{This: c.This})
	}
}

func (l *locales) date(layout string) localeMethod {
	return func(name string, c goja.FunctionCall, plain Native) goja.Value {
		result := plain(c)
		ignored := append(ignoredLocale(localeOf(c.Argument(0))), otherOptions(c.Argument(1), "timeZone")...)
		if wanted := option(c.Argument(1), "timeZone"); wanted != nil {
			at, valid := c.This.Export().(time.Time)
			if zone := l.zone(wanted.String()); zone == nil {
				ignored = append(ignored, fmt.Sprintf("the unknown time zone %.40q", wanted.String()))
			} else if valid {
				result = l.script.Runtime.ToValue(at.In(zone).Format(layout))
			}
		}
		l.warn(name, "it always writes month/day/year and 24 hours, so put another form together from the parts", ignored)
		return result
	}
}

func (l *locales) zone(name string) *time.Location {
	if zone := l.zones[name]; zone != nil || name == "" {
		return zone
	}
	zone, _ := time.LoadLocation(name) // nil says that there is none
	if len(l.zones) == maxCached {
		clear(l.zones)
	}
	if zone != nil {
		l.zones[name] = zone
	}
	return zone
}

func (l *locales) letterCase(caser func(language.Tag, ...cases.Option) cases.Caser) localeMethod {
	return func(name string, c goja.FunctionCall, plain Native) goja.Value {
		result := plain(c)
		if locale := localeOf(c.Argument(0)); locale != "" {
			return l.script.Runtime.ToValue(caser(l.language(name, locale)).String(c.This.String()))
		}
		return result
	}
}

func (l *locales) language(name, locale string) language.Tag {
	tag, err := language.Parse(locale)
	if err != nil && locale != "" {
		l.warn(name, `write a language tag such as "en-US"`, ignoredLocale(locale))
	}
	return tag
}

// "case" is missing, since collate cannot ignore accents without ignoring case.
var sensitivities = map[string][]collate.Option{
	"":        nil,
	"variant": nil,
	"base":    {collate.Loose},
	"accent":  {collate.IgnoreCase},
}

func (l *locales) compare(name string, c goja.FunctionCall, plain Native) goja.Value {
	l.script.guard.Text(name, c.Argument(0))
	if len(c.Arguments) < 2 || goja.IsUndefined(c.This) || goja.IsNull(c.This) {
		return plain(c)
	}
	wanted, options := collation{locale: localeOf(c.Argument(1))}, c.Argument(2)
	ignored := otherOptions(options, "numeric", "sensitivity")
	if numeric := option(options, "numeric"); numeric != nil {
		wanted.numeric = numeric.ToBoolean()
	}
	if sensitivity := option(options, "sensitivity"); sensitivity != nil {
		wanted.sensitivity = sensitivity.String()
	}
	chosen, known := sensitivities[wanted.sensitivity]
	if !known {
		ignored = append(ignored, fmt.Sprintf("the sensitivity %.40q", wanted.sensitivity))
	}
	l.warn(name, "it follows a locale, numeric, and the sensitivities base and accent", ignored)
	if l.collators[wanted] == nil {
		if len(l.collators) == maxCached {
			clear(l.collators)
		}
		if wanted.numeric {
			chosen = append(slices.Clip(chosen), collate.Numeric)
		}
		l.collators[wanted] = collate.New(l.language(name, wanted.locale), chosen...)
	}
	return l.script.Runtime.ToValue(l.collators[wanted].CompareString(c.This.String(), c.Argument(0).String()))
}

func (l *locales) warn(name, advice string, ignored []string) {
	if len(ignored) == 0 {
		return
	}
	if at := l.script.Here().Position(); !l.warned[at] {
		l.warned[at] = true
		l.script.Warn(fmt.Sprintf("%s ignores %s, since Knight has no Intl; %s", name, strings.Join(ignored, " and "), advice))
	}
}

// localeOf returns the locale that an argument names, or the first of a list, or "".
func localeOf(v goja.Value) string {
	if list, ok := v.(*goja.Object); ok && list.ClassName() == "Array" {
		v = list.GetIdx(0)
	}
	if v == nil || goja.IsUndefined(v) {
		return ""
	}
	return v.String()
}

func ignoredLocale(locale string) []string {
	if locale == "" {
		return nil
	}
	return []string{fmt.Sprintf("the locale %.40q", locale)}
}

// option returns nil for one that is not given.
func option(options goja.Value, name string) goja.Value {
	if o, ok := options.(*goja.Object); ok {
		if v := o.Get(name); v != nil && !goja.IsUndefined(v) {
			return v
		}
	}
	return nil
}

func otherOptions(options goja.Value, followed ...string) (others []string) {
	if o, ok := options.(*goja.Object); ok {
		for _, name := range o.Keys() {
			if !slices.Contains(followed, name) && option(o, name) != nil {
				others = append(others, "the option "+name)
			}
		}
	}
	return others
}
