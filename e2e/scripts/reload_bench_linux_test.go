package scripts

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

// threadTime is the CPU time of the calling thread. Other programs do not add to it.
func threadTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	harness.Must(b, syscall.Getrusage(syscall.RUSAGE_THREAD, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkReloadUnchangedWorld reports the CPU time of the game's thread for one
// reload, which is how long players wait on an idle machine.
func BenchmarkReloadUnchangedWorld(b *testing.B) {
	const dynamic = `CreateDynamicObject(1000 + i % 50, i % 1000 * 5, i / 1000, 3, 0, 0, 90)`
	for _, c := range []struct {
		name, statement string
		n, players      int
	}{
		{"dynamic", dynamic, 20_000, 0},
		{"dynamic", dynamic, 200_000, 0},
		{"player", `CreatePlayerObject(i % 250, 1000 + i % 50, i % 1000 * 5, i / 1000, 3, 0, 0, 90)`, 200_000, 250},
		{"keyed", `system.keyed("object:" + i, () => ` + dynamic + `)`, 200_000, 0},
		{"areas", `CreateDynamicSphere(i % 1000 * 5, i / 1000, 3, 2)`, 200_000, 0},
		{"labels", `CreateDynamic3DTextLabel("House", -1, i % 1000 * 5, i / 1000, 3, 20)`, 200_000, 0},
	} {
		b.Run(fmt.Sprintf("%s/%d", c.name, c.n), func(b *testing.B) {
			h := harness.New(b, "", func(s *harness.Setup) { s.Config.Server.MaxPlayers = 500 })
			for i := range c.players {
				h.Join(fmt.Sprint("Bot", i))
			}
			h.Save(fmt.Sprintf("for (let i = 0; i < %d; i++) %s;", c.n, c.statement))
			h.Net.Run(5 * time.Second)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			began := threadTime(b)
			for b.Loop() {
				h.Reload()
			}
			b.ReportMetric((threadTime(b)-began).Seconds()*1000/float64(b.N), "pause-ms")
		})
	}
}
