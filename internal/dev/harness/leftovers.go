package harness

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"knight/internal/samp/raknet"
	"knight/internal/world/player"
	"knight/rpc"
)

// Leftovers walks all that the server points to, and returns the path to each
// player, connection, and row of a player's table that is not zero. It is for
// a server that everyone has left. It cannot see into closures.
func (h *Harness) Leftovers() []string {
	w := walker{seen: map[address]bool{}}
	w.walk("world", reflect.ValueOf(&h.Parts))
	w.walk("engine", reflect.ValueOf(h.Engine))
	w.walk("host", reflect.ValueOf(h.Host))
	return w.found
}

type address struct {
	at   uintptr
	kind reflect.Type
}

type walker struct {
	seen         map[address]bool
	trail, found []string
}

var (
	playerType = reflect.TypeFor[*player.Player]()
	personal   = []reflect.Type{playerType, reflect.TypeFor[*rpc.Peer](), reflect.TypeFor[*raknet.Conn]()}
)

func (w *walker) report(what string) {
	w.found = append(w.found, what+" at "+strings.Join(w.trail, "."))
}

func (w *walker) walk(step string, v reflect.Value) {
	if step != "" {
		w.trail = append(w.trail, step)
		defer func() { w.trail = w.trail[:len(w.trail)-1] }()
	}
	switch kind := v.Type(); v.Kind() {
	case reflect.Pointer:
		here := address{v.Pointer(), kind}
		if v.IsNil() || w.seen[here] {
			return
		}
		w.seen[here] = true
		if slices.Contains(personal, kind) {
			w.report(kind.String())
		} else {
			w.walk("", v.Elem())
		}
	case reflect.Interface:
		if !v.IsNil() {
			w.walk("", v.Elem())
		}
	case reflect.Struct:
		w.walkStruct(v)
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice { // the collector sees the spare room too
			v = v.Slice(0, v.Cap())
		}
		if kind.Elem().Kind() > reflect.Complex128 && !v.IsZero() {
			for i := range v.Len() {
				w.walk("", v.Index(i))
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			w.walk("key", key)
			w.walk("", value)
		}
	}
}

func (w *walker) walkStruct(v reflect.Value) {
	kind := v.Type()
	switch {
	case !strings.HasPrefix(kind.PkgPath(), "knight/") && kind.PkgPath() != "" && kind.PkgPath() != "container/list":
	case kind.PkgPath() == "knight/internal/machine/sim": // it leads to the bots
	case kind.PkgPath() == playerType.Elem().PkgPath() && strings.HasPrefix(kind.Name(), "Table["):
		for _, page := range v.Field(0).Seq2() {
			if !page.IsNil() && !page.Elem().IsZero() {
				w.report(fmt.Sprint("a row of ", page.Type().Elem().Elem()))
			}
		}
	case !v.IsZero():
		for i := range v.NumField() {
			if field := v.Field(i); field.Kind() > reflect.Complex128 && field.Kind() != reflect.String {
				w.walk(kind.Field(i).Name, field)
			}
		}
	}
}
