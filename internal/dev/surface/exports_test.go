package surface

import (
	"go/types"
	"slices"
	"testing"
)

func TestPrivateTypesAreFoundAtAnyDepth(t *testing.T) {
	named := func(path string, under types.Type) *types.Named {
		return types.NewNamed(types.NewTypeName(0, types.NewPackage(path, "p"), "T", nil), under, nil)
	}
	holding := func(field string, t types.Type) types.Type {
		return named("knight/rpc", types.NewStruct([]*types.Var{types.NewField(0, nil, field, t, false)}, nil))
	}
	world := named("knight/internal/world", types.Typ[types.Int])
	takesWorlds := types.NewSignatureType(nil, nil, nil, types.NewTuple(types.NewParam(0, nil, "", types.NewSlice(types.NewPointer(world)))), nil, false)
	for i, c := range []struct {
		t    types.Type
		want []string
	}{
		{holding("Hook", takesWorlds), []string{"knight/internal/world.T"}},
		{holding("hook", takesWorlds), nil},
		{types.NewMap(named("knight/engine", types.Typ[types.Int]), types.Typ[types.Bool]), []string{"knight/engine.T"}},
	} {
		if got := privateTypes(c.t, map[types.Type]bool{}); !slices.Equal(got, c.want) {
			t.Errorf("case %d: got %v", i, got)
		}
	}
}
