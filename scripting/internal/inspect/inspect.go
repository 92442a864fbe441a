// Package inspect prints JavaScript values for people, in bounded time and
// space, and without calling a script's toString.
package inspect

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"knight/scripting/internal/clone"
)

const (
	maxDepth  = 5
	maxItems  = 100
	maxLength = 4000
	maxBrief  = 40
)

// Line joins values as console.log does: text as it is, all else inspected.
func Line(realm *clone.Realm, values []goja.Value) string {
	p := printer{realm: realm}
	for i, v := range values {
		if i > 0 {
			p.write(" ")
		}
		if s, ok := v.(goja.String); ok {
			p.write(clone.Printable(s))
		} else {
			p.value(v)
		}
	}
	return p.String()
}

// Thrown describes what a script threw.
func Thrown(realm *clone.Realm, v goja.Value) string {
	if o, ok := v.(*goja.Object); ok && realm.Kind(o) == clone.Error {
		return errorText(o)
	}
	return "threw " + Value(realm, v)
}

// Value prints one value, with text in quotes.
func Value(realm *clone.Realm, v goja.Value) string {
	p := printer{realm: realm}
	p.value(v)
	return p.String()
}

// Brief describes a value in a few words.
func Brief(realm *clone.Realm, v goja.Value) string {
	o, ok := v.(*goja.Object)
	if !ok {
		return cut(Value(realm, v), maxBrief)
	}
	switch realm.Kind(o) {
	case clone.Function:
		return "a function"
	case clone.Promise:
		return "a promise (is an await missing?)"
	case clone.Array:
		return "an array"
	case clone.Object:
		return "an object"
	default:
		return "an instance of " + cut(realm.ClassName(o), maxBrief)
	}
}

func cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "..."
}

func errorText(o *goja.Object) string {
	return cut(strings.Trim(clone.Text(o, "name")+": "+clone.Text(o, "message"), ": "), maxLength)
}

type printer struct {
	strings.Builder
	realm   *clone.Realm
	parents []*goja.Object
}

func (p *printer) full() bool { return p.Len() >= maxLength }

func (p *printer) write(s string) {
	if !p.full() {
		p.WriteString(cut(s, maxLength-p.Len()))
	}
}

func (p *printer) value(v goja.Value) {
	switch v := v.(type) {
	case nil:
		p.write("undefined")
	case *goja.Object:
		p.object(v)
	case *goja.Symbol:
		p.write("Symbol(" + v.String() + ")")
	case goja.String:
		p.write(strconv.Quote(cut(clone.Printable(v), maxLength)))
	default:
		p.write(v.String())
		if goja.IsBigInt(v) {
			p.write("n")
		}
	}
}

func (p *printer) object(o *goja.Object) {
	if slices.Contains(p.parents, o) {
		p.write("[Circular]")
		return
	}
	if len(p.parents) == maxDepth {
		p.write("[" + p.realm.ClassName(o) + "]")
		return
	}
	p.parents = append(p.parents, o)
	defer func() { p.parents = p.parents[:len(p.parents)-1] }()

	if data, ok := clone.Bytes(o); ok {
		p.write(fmt.Sprintf("%s(%d) %s", p.realm.ClassName(o), len(data), cut(hex.EncodeToString(data[:min(len(data), maxItems+1)]), 2*maxItems)))
		return
	}
	switch kind := p.realm.Kind(o); kind {
	case clone.Function:
		p.write("[" + strings.TrimSpace("Function "+clone.Text(o, "name")) + "]")
	case clone.Error:
		p.write(errorText(o))
	case clone.Date:
		if date, ok := o.Export().(time.Time); ok {
			p.write(date.UTC().Format("2006-01-02T15:04:05.000Z"))
		} else {
			p.write("Invalid Date")
		}
	case clone.RegExp:
		p.write("/" + clone.Text(o, "source") + "/" + clone.Text(o, "flags"))
	case clone.Array, clone.View:
		p.array(o, kind)
	case clone.Map, clone.Set:
		p.collection(o)
	default:
		p.fields(o, kind)
	}
}

// item starts item i of a list, or ends the list if it is long enough.
func (p *printer) item(i int) bool {
	if i > 0 {
		p.write(", ")
	}
	if i == maxItems {
		p.write("...")
	}
	return i < maxItems && !p.full()
}

func (p *printer) array(o *goja.Object, kind clone.Kind) {
	if kind == clone.View {
		p.write(p.realm.ClassName(o) + " ")
	}
	p.write("[")
	if length := o.Get("length"); length != nil {
		for i := 0; int64(i) < length.ToInteger() && p.item(i); i++ {
			p.value(o.GetIdx(int64(i)))
		}
	}
	p.write("]")
}

func (p *printer) collection(o *goja.Object) {
	p.write(p.realm.ClassName(o) + " {")
	i := 0
	p.realm.Entries(o, func(key, value goja.Value) bool {
		if !p.item(i) {
			return false
		}
		i++
		p.value(key)
		if value != nil {
			p.write(" => ")
			p.value(value)
		}
		return true
	})
	p.write("}")
}

func (p *printer) fields(o *goja.Object, kind clone.Kind) {
	if kind != clone.Object {
		p.write(p.realm.ClassName(o) + " ")
	}
	p.write("{")
	for i, key := range o.Keys() {
		if !p.item(i) {
			break
		}
		p.write(strings.Trim(clone.Accessor(key), ".[]") + ": ")
		p.value(o.Get(key))
	}
	p.write("}")
}
