package gamedata

import (
	_ "embed" // for the table
	"strconv"
	"strings"
	"sync"

	"knight/internal/samp/geom"
)

// modelTable has a line for each model: its id, seven vectors and two heights in
// centimetres, then its pairs of colours. These facts of the game are as listed
// by the open.mp SDK (https://github.com/openmultiplayer/open.mp-sdk, MIT).
//
//go:embed vehicle_models.txt
var modelTable string

const (
	modelVectors = 7
	modelHeights = 2
	firstColour  = 3*modelVectors + modelHeights
)

var modelRows = sync.OnceValue(func() (rows [][]int) {
	for line := range strings.Lines(modelTable) {
		var row []int
		for _, field := range strings.Fields(line)[1:] {
			n, err := strconv.Atoi(field)
			if err != nil {
				panic(err)
			}
			row = append(row, n)
		}
		rows = append(rows, row)
	}
	return rows
})

// VehicleMeasure returns a model's size or the offset of a part, in metres. The
// kinds are numbered from 1 as scripts know them. A height fills all three axes.
func VehicleMeasure(model, kind int) (measure geom.Vec3, ok bool) {
	row := at(modelRows(), model-FirstVehicleModel)
	if row == nil || kind < 1 || kind > modelVectors+modelHeights {
		return measure, false
	}
	metres := func(i int) float32 { return float32(row[i]) / 100 }
	if kind > modelVectors {
		height := metres(3*modelVectors + kind - modelVectors - 1)
		return geom.Vec3{X: height, Y: height, Z: height}, true
	}
	i := 3 * (kind - 1)
	return geom.Vec3{X: metres(i), Y: metres(i + 1), Z: metres(i + 2)}, true
}

// VehicleColours returns the pairs of colours in which the game paints a model.
// One that takes no paint has white alone.
func VehicleColours(model int) (pairs [][2]int) {
	row := at(modelRows(), model-FirstVehicleModel)
	for i := firstColour; i < len(row); i += 2 {
		pairs = append(pairs, [2]int{row[i], row[i+1]})
	}
	if pairs == nil {
		return [][2]int{{1, 1}}
	}
	return pairs
}
