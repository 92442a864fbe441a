package storage

import (
	"testing"
	"time"

	"knight/internal/service/storage"
)

func TestAStopHandlerThatIsCutShortIsALoss(t *testing.T) {
	for name, c := range map[string]struct {
		body, saved string
		lost        int
	}{
		"sleeps":            {`await new Promise((go) => setTimeout(go, 5000))`, "null", 1},
		"finishes, if late": {`for (let i = 0; i < 10; i++) await Store.set("step", i)`, "1", 0},
		"throws":            {`throw new Error("its own choice")`, "null", 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t)
			s := p.start(`system.stop(async () => { ` + c.body + `; await Store.set("saved", 1); });`)
			s.AllowErrors()
			s.fault(storage.Fault{Delay: 400 * time.Millisecond}, time.Hour)
			s.stop(c.lost)
			s.ExpectLogged(1, "system.stop", "ERR")
			p.start("").is(`Store.get("saved")`, c.saved)
		})
	}
}
