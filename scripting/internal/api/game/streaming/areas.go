package streaming

import (
	"fmt"
	"math"

	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/internal/world/streamer"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

const maxPolygonCorners = 4096

// argDynamicArea reads the id of a dynamic area. Ids start at 1.
//
//knight:arg entity DynamicAreaId = number
func argDynamicArea(a vm.Arg) *dynamicArea {
	return a.Script.World.Streamer.Get(streamer.Areas, bind.ArgID(a))
}

// areaHeight may be infinite.
type areaHeight float32

//knight:arg number
func argAreaHeight(a vm.Arg) areaHeight {
	if goja.IsNumber(a.Value) && math.IsInf(a.Value.ToFloat(), 0) {
		return areaHeight(a.Value.ToFloat())
	}
	return areaHeight(bind.ArgFloat32(a))
}

type polygon []geom.Vec2

//knight:arg readonly number[]
func argPolygon(a vm.Arg) polygon {
	numbers, ok := a.Elements(2 * maxPolygonCorners)
	if !ok || len(numbers) < 6 || len(numbers)%2 != 0 {
		a.Expect("an array [x1, y1, x2, y2, ...] of at least three corners")
	}
	corners := make(polygon, len(numbers)/2)
	for i := range corners {
		corners[i] = geom.Vec2{X: bind.ArgFloat32(numbers[2*i]), Y: bind.ArgFloat32(numbers[2*i+1])}
	}
	return corners
}

func heights(low, high areaHeight) streamer.Heights {
	return streamer.Heights{Low: float32(low), High: float32(high)}
}

func createArea(s *vm.Script, shape streamer.Shape, worldid, interiorid int32, playerid bind.PlainID, priority int32) (*streamer.Item, bool, error) {
	who := audience{world: worldid, interior: interiorid, player: playerid, area: streamer.Any, priority: priority}
	// As text, because a polygon is not comparable.
	var args any = shape
	if prism, ok := shape.(streamer.Prism); ok { // its corners are a slice, which cannot be compared
		args = fmt.Sprint(prism.Corners, prism.Low, prism.High)
	}
	return createDynamic(s, who, args, func(a streamer.Audience) (*streamer.Item, error) {
		return s.World.Streamer.CreateArea(shape, a)
	})
}

// CreateDynamicCircle creates a round area of radius `size` and any height, and
// returns its id. Areas are invisible: they run events when players enter and leave.
// `worldid`, `interiorid` and `playerid` limit who can be inside, and -1 means no
// limit. It returns `null` if that player does not exist. If a player enters several
// areas at once, the one with the higher `priority` comes first.
//
//knight:func streamer
//knight:default worldid=-1 interiorid=-1 playerid=-1 priority=0
//knight:ts generic <P extends PlayerId = -1>
//knight:ts playerid P
//knight:ts return DynamicId<P>
func CreateDynamicCircle(s *vm.Script, pos geom.Vec2, size float32,
	worldid, interiorid int32, playerid bind.PlainID, priority int32,
) (id *streamer.Item, ok bool, err error) {
	shape := streamer.Cylinder{Centre: pos, Radius: size, Heights: streamer.AnyHeight}
	return createArea(s, shape, worldid, interiorid, playerid, priority)
}

// CreateDynamicCylinder works like `CreateDynamicCircle`, between two heights.
//
//knight:func streamer
//knight:default worldid=-1 interiorid=-1 playerid=-1 priority=0
//knight:ts generic <P extends PlayerId = -1>
//knight:ts playerid P
//knight:ts return DynamicId<P>
func CreateDynamicCylinder(s *vm.Script, pos geom.Vec2, minZ, maxZ areaHeight, size float32,
	worldid, interiorid int32, playerid bind.PlainID, priority int32,
) (id *streamer.Item, ok bool, err error) {
	shape := streamer.Cylinder{Centre: pos, Radius: size, Heights: heights(minZ, maxZ)}
	return createArea(s, shape, worldid, interiorid, playerid, priority)
}

// CreateDynamicSphere works like `CreateDynamicCircle`, for a sphere.
//
//knight:func streamer
//knight:default worldid=-1 interiorid=-1 playerid=-1 priority=0
//knight:ts generic <P extends PlayerId = -1>
//knight:ts playerid P
//knight:ts return DynamicId<P>
func CreateDynamicSphere(s *vm.Script, pos geom.Vec3, size float32,
	worldid, interiorid int32, playerid bind.PlainID, priority int32,
) (id *streamer.Item, ok bool, err error) {
	shape := streamer.Sphere{Centre: pos, Radius: size}
	return createArea(s, shape, worldid, interiorid, playerid, priority)
}

// CreateDynamicRectangle works like `CreateDynamicCircle`, for a rectangle between two corners.
//
//knight:func streamer
//knight:default worldid=-1 interiorid=-1 playerid=-1 priority=0
//knight:ts generic <P extends PlayerId = -1>
//knight:ts playerid P
//knight:ts return DynamicId<P>
func CreateDynamicRectangle(s *vm.Script, min_, max_ geom.Vec2,
	worldid, interiorid int32, playerid bind.PlainID, priority int32,
) (id *streamer.Item, ok bool, err error) {
	shape := streamer.Box{From: min_, To: max_, Heights: streamer.AnyHeight}
	return createArea(s, shape, worldid, interiorid, playerid, priority)
}

// CreateDynamicCuboid works like `CreateDynamicRectangle`, between two heights.
//
//knight:func streamer alias=CreateDynamicCube
//knight:default worldid=-1 interiorid=-1 playerid=-1 priority=0
//knight:ts generic <P extends PlayerId = -1>
//knight:ts playerid P
//knight:ts return DynamicId<P>
func CreateDynamicCuboid(s *vm.Script, min_ geom.Vec2, minZ areaHeight, max_ geom.Vec2, maxZ areaHeight,
	worldid, interiorid int32, playerid bind.PlainID, priority int32,
) (id *streamer.Item, ok bool, err error) {
	shape := streamer.Box{From: min_, To: max_, Heights: heights(minZ, maxZ)}
	return createArea(s, shape, worldid, interiorid, playerid, priority)
}

// CreateDynamicPolygon works like `CreateDynamicCircle`, for up to 4096 corners,
// `[x1, y1, x2, y2, ...]`, between two heights that default to `-Infinity` and
// `Infinity`. It takes no `maxpoints`.
//
//knight:func streamer
//knight:default worldid=-1 interiorid=-1 playerid=-1 priority=0
//knight:ts generic <P extends PlayerId = -1>
//knight:ts playerid P
//knight:ts return DynamicId<P>
func CreateDynamicPolygon(s *vm.Script, points polygon, minZ, maxZ bind.Optional[areaHeight],
	worldid, interiorid int32, playerid bind.PlainID, priority int32,
) (id *streamer.Item, ok bool, err error) {
	shape := streamer.Prism{Corners: points, Heights: heights(minZ.Or(areaHeight(math.Inf(-1))), maxZ.Or(areaHeight(math.Inf(1))))}
	return createArea(s, shape, worldid, interiorid, playerid, priority)
}

// DestroyDynamicArea runs `OnPlayerLeaveDynamicArea` for the players inside the area,
// and then removes it. Items that were limited to the area are no longer shown to
// anyone.
//
//knight:func streamer
func DestroyDynamicArea(w *world.World, areaid *dynamicArea) {
	w.Streamer.DestroyArea(areaid)
}

// IsValidDynamicArea returns whether a dynamic area has this id.
//
//knight:func streamer
func IsValidDynamicArea(areaid *dynamicArea) bool {
	return areaid != nil
}

// IsPlayerInDynamicArea returns whether the player has entered the area and not left
// it. With `recheck`, it tests their current position and world, whether or not the
// events have run yet.
//
//knight:func streamer
//knight:default recheck=false
func IsPlayerInDynamicArea(w *world.World, playerid *player.Player, areaid *dynamicArea, recheck bool) bool {
	return w.Streamer.InArea(playerid, areaid, recheck)
}

// IsPlayerInAnyDynamicArea returns whether the player is in at least one dynamic area.
// `recheck` works as in `IsPlayerInDynamicArea`.
//
//knight:func streamer
//knight:default recheck=false
func IsPlayerInAnyDynamicArea(w *world.World, playerid *player.Player, recheck bool) bool {
	return w.Streamer.InArea(playerid, nil, recheck)
}

// IsPointInDynamicArea returns whether a point is inside the area or on its edge.
//
//knight:func streamer
func IsPointInDynamicArea(areaid *dynamicArea, pos geom.Vec3) bool {
	return areaid.Contains(pos)
}

// OnPlayerEnterDynamicArea runs when a player has come into an area.
//
//knight:event streamer
func OnPlayerEnterDynamicArea(w *world.World) *event.List[func(playerid *player.Player, areaid *streamer.Item)] {
	return &w.Streamer.Area.Entered
}

// OnPlayerLeaveDynamicArea runs when a player has left an area. It does not run when
// they disconnect.
//
//knight:event streamer
func OnPlayerLeaveDynamicArea(w *world.World) *event.List[func(playerid *player.Player, areaid *streamer.Item)] {
	return &w.Streamer.Area.Left
}
