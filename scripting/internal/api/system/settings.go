package system

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/dop251/goja"

	"knight/internal/config"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

func init() {
	bind.DeclareGlobal("system.settings", func(s *vm.Script) goja.Value { return settingValue(s, s.World.Config.Gamemode) })
}

// settingValue converts a value of the [gamemode] table. Tables and lists are frozen,
// since a change would silently be lost at the next reload.
func settingValue(s *vm.Script, value any) goja.Value {
	const largestExact = 1<<53 - 1
	var object *goja.Object
	switch v := value.(type) {
	case config.Table:
		object = s.Runtime.NewObject()
		for _, key := range slices.Sorted(maps.Keys(v)) {
			vm.Define(object, key, settingValue(s, v[key]))
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = settingValue(s, item)
		}
		object = s.Runtime.NewArray(items...)
	case int64:
		if v > largestExact || v < -largestExact {
			return s.Runtime.ToValue(big.NewInt(v))
		}
		return s.Runtime.ToValue(v)
	case time.Time:
		return s.Realm.NewDate(v)
	case fmt.Stringer: // a date or time without a zone, which a Date cannot hold
		return s.Runtime.ToValue(v.String())
	default:
		return s.Runtime.ToValue(v)
	}
	freeze, _ := goja.AssertFunction(s.Runtime.Get("Object").(*goja.Object).Get("freeze"))
	_, _ = freeze(goja.Undefined(), object) // no script has run yet, so it is the built-in
	return object
}
