package e2e

import (
	"regexp"
	"testing"

	"knight/internal/geom"
	"knight/internal/harness"
)

func TestWorldManualExampleRuns(t *testing.T) {
	script := regexp.MustCompile("(?s)```js\n(.*?)```").FindStringSubmatch(portingRead(t, "../docs/world.md"))[1]
	h := harness.New(t, script)
	ann := h.Spawn("Ann", geom.Vec3{X: 1960, Y: 1343, Z: 15})
	h.Do(ann.Say("/nearest"))
	harness.Equal(t, ann.Lines(), "The nearest car is a 411.")

	ann.Forget()
	h.Save(script)
	h.Expect("GetVehicles().length", "6")
	harness.Equal(t, ann.Frames())
}
