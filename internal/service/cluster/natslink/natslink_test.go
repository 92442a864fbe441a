package natslink

import (
	"bufio"
	"log/slog"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"knight/internal/config"
	"knight/internal/dev/natstest"
	"knight/internal/machine"
	"knight/internal/machine/timer"
	"knight/internal/service/cluster"
)

// loop is a machine on the test's goroutine, and the host of its node.
type loop struct {
	machine.Env
	cluster.Host
	posted chan func()
	timers *timer.Queue
}

func (*loop) Now() time.Time          { return time.Now() }
func (*loop) Rand() *rand.Rand        { return rand.New(rand.NewPCG(1, 2)) }
func (l *loop) Post(fn func())        { l.posted <- fn }
func (l *loop) Go(work func() func()) { go func() { l.Post(work()) }() }
func (*loop) Paused() bool            { return false }
func (*loop) Status() cluster.Server  { return cluster.Server{} }

func (l *loop) until(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain")
		}
		if !l.timers.RunOne(time.Now()) {
			select {
			case fn := <-l.posted:
				fn()
			case <-time.After(time.Millisecond):
			}
		}
	}
}

func startNATS(t *testing.T, port string) (string, func()) {
	cmd := exec.Command(natstest.Path(t), "-a", "127.0.0.1", "-p", port)
	log, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	kill := func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	t.Cleanup(kill)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, port, found := strings.Cut(lines.Text(), "client connections on 127.0.0.1:"); found {
			return port, kill
		}
	}
	t.Fatal("nats-server did not start")
	return "", nil
}

func TestBurstsKeepTheirOrderAcrossARestartOfNATS(t *testing.T) {
	const burst = 2000
	port, kill := startNATS(t, "-1")
	l, log := &loop{posted: make(chan func(), 1024), timers: timer.NewQueue(time.Now)}, slog.New(slog.DiscardHandler)
	node := cluster.New(cluster.Options{Host: l, Game: l.timers, Background: l.timers, Log: log})
	Join(l, node, config.Cluster{URL: "nats://127.0.0.1:" + port, Network: "test", ID: "a", Expiry: time.Second}, log)
	awaitLink := func(up bool) {
		for reached := false; !reached; {
			ended := false
			node.Publish(nil, "try", nil, func() { ended, reached = true, up }, func(*cluster.Error) { ended, reached = true, !up })
			l.until(t, func() bool { return ended })
		}
	}
	heard, confirmed := 0, 0
	node.Subscribe("count", func(m cluster.Message) {
		if string(m.Value) != strconv.Itoa(heard) {
			t.Fatalf("message %d is %s", heard, m.Value)
		}
		heard++
	})
	for round := range 2 {
		if round > 0 {
			kill()
			awaitLink(false)
			startNATS(t, port)
		}
		awaitLink(true)
		for i := range burst {
			node.Publish(nil, "count", []byte(strconv.Itoa(round*burst+i)), func() { confirmed++ }, func(why *cluster.Error) { t.Fatal(why) })
		}
		l.until(t, func() bool { return heard == (round+1)*burst && confirmed == heard })
	}
	closed := false
	node.Close(func() { closed = true })
	l.until(t, func() bool { return closed })
}
