//go:build unix

package services

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/pgtest"
	"knight/internal/dev/testfile"
)

// roleplayNetwork is what the example's servers share.
type roleplayNetwork struct {
	t    *testing.T
	nats *natsBroker
	url  string
	db   *pgx.Conn
}

func (n roleplayNetwork) knightd(id string) *knightd.Child {
	gamemode, err := filepath.Abs(roleplayDir)
	harness.Must(n.t, err)
	p := knightd.Serve(n.t, testfile.Folder(n.t, map[string]string{"config.toml": fmt.Sprintf(`
		server.gamemode = %q
		script = { timeout = "5s", watch = false }
		passwords.memory = "8KiB"
		storage = { url = %q, timeout = "1m", stop_wait = "2s" }
		cluster = { url = "nats://127.0.0.1:%s", id = %q, expiry = "2s" }`, gamemode, n.url, n.nats.port, id)}))
	n.t.Cleanup(func() {
		if n.t.Failed() {
			n.t.Logf("the log of %s:\n%s", id, p.Printed())
		}
	})
	return p
}

func (n roleplayNetwork) until(what string, cond func() bool) {
	n.t.Helper()
	for deadline := time.Now().Add(knightd.Timeout / 4); !cond(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			n.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (n roleplayNetwork) ask(sql string) (answer string) {
	n.t.Helper()
	harness.Must(n.t, n.db.QueryRow(n.t.Context(), "select ("+sql+")::text").Scan(&answer))
	return answer
}

func (n roleplayNetwork) await(sql, want string) {
	n.t.Helper()
	n.until(sql+" to be "+want, func() bool { return n.ask(sql) == want })
}

func (n roleplayNetwork) expectMoney(want string) {
	n.t.Helper()
	n.await("select string_agg(name || ' ' || money, ', ' order by name) from accounts", want)
}

// payHalfWay runs interrupt between the debit and the credit of a payment to Cat.
func (n roleplayNetwork) payHalfWay(payer *client.Bot, interrupt func()) {
	n.t.Helper()
	const paying = "select count(*) from pg_stat_activity where state <> 'idle' and query like 'update accounts set money = money +%'"
	blocker, err := pgx.Connect(n.t.Context(), n.url)
	harness.Must(n.t, err)
	_, err = blocker.Exec(n.t.Context(), "begin; select from accounts where name = 'cat' for update")
	harness.Must(n.t, err)
	harness.Must(n.t, payer.Say("/pay cat 1000"))
	n.await(paying, "1")
	interrupt()
	harness.Must(n.t, blocker.Close(n.t.Context()))
	n.await(paying, "0")
}

func (n roleplayNetwork) dial(port, name string) (*client.Bot, error) {
	ctx, cancel := context.WithTimeout(n.t.Context(), knightd.Timeout)
	defer cancel()
	bot, err := client.Dial(ctx, "127.0.0.1:"+port, client.Options{Name: name})
	if err == nil {
		// A goodbye to a server that was killed takes seconds to give up.
		n.t.Cleanup(func() { go bot.Close() })
	}
	return bot, err
}

func (n roleplayNetwork) join(server *knightd.Child, name string) *client.Bot {
	n.t.Helper()
	bot, err := n.dial(server.Port(), name)
	harness.Must(n.t, err)
	n.until("the dialog", func() bool { return bot.View().Dialog != nil })
	return bot
}

func (n roleplayNetwork) play(server *knightd.Child, name string) *client.Bot {
	n.t.Helper()
	bot := n.join(server, name)
	harness.Must(n.t, bot.AnswerDialog(true, 0, roleplayPassword))
	n.until("the spawn", func() bool { return bot.View().Self.Spawned })
	return bot
}

// hear waits for a line that has one of the parts, and returns that part.
func (n roleplayNetwork) hear(bot *client.Bot, parts ...string) string {
	n.t.Helper()
	ctx, cancel := context.WithTimeout(n.t.Context(), knightd.Timeout/4)
	defer cancel()
	for {
		event, err := bot.Next(ctx)
		if err != nil {
			n.t.Fatalf("waiting for %q: %v", parts, err)
		}
		for _, part := range parts {
			if line, ok := event.(client.Message); ok && strings.Contains(line.Text, part) {
				return part
			}
		}
	}
}

func TestRoleplayAcrossServers(t *testing.T) {
	t.Parallel()
	pg := pgtest.New(t)
	n := roleplayNetwork{t: t, nats: startNATS(t, ""), url: pg.URL()}
	var err error
	n.db, err = pgx.Connect(t.Context(), n.url)
	harness.Must(t, err)
	defer n.db.Close(t.Context())
	a, b := n.knightd("a"), n.knightd("b")
	a.Await(`joined the cluster.*server=b`)
	b.Await(`joined the cluster.*server=a`)

	t.Log("chat and payments cross over")
	ann, bob := n.play(a, "Ann"), n.play(b, "Bob")
	n.play(b, "Cat").Close()
	harness.Must(t, ann.Say("hello"))
	n.hear(bob, "[a] Ann: hello")
	harness.Must(t, ann.Say("/pay bob 500"))
	harness.Must(t, bob.Say("/pay ann 200"))
	n.hear(ann, "Bob paid you $200")
	n.hear(bob, "Ann paid you $500")
	n.until("their money", func() bool { return ann.View().Self.Money == 9700 && bob.View().Self.Money == 10_300 })

	t.Log("a name is on one server at a time")
	if _, err := n.dial(b.Port(), "ANN"); !strings.Contains(fmt.Sprint(err), "You are already on a") {
		t.Errorf("a second join got %v", err)
	}
	var joins sync.WaitGroup
	var refusals [2]error
	for i, port := range []string{a.Port(), b.Port()} {
		joins.Go(func() { _, refusals[i] = n.dial(port, "Twin") })
	}
	joins.Wait()
	if !strings.Contains(fmt.Sprint(refusals), "You are already on") {
		t.Errorf("two joins at once got %v", refusals)
	}

	t.Log("a payment outlives its payer's quit")
	dan := n.play(a, "Dan")
	n.payHalfWay(dan, func() {
		dan.Close()
		a.Await(`left.*name=Dan`)
	})
	n.expectMoney("ann 9700, bob 10300, cat 11000, dan 9000")

	t.Log("a reload and kill -9 each roll a payment back")
	eve := n.play(a, "Eve")
	n.payHalfWay(eve, func() {
		a.Signal(syscall.SIGHUP)
		a.Await(`reloaded`)
	})
	n.payHalfWay(ann, func() { a.Kill() })
	killed := a
	n.expectMoney("ann 9700, bob 10300, cat 11000, dan 9000, eve 10000")

	t.Log("a dead server's login ends with it")
	stale := n.play(b, "Ann")
	harness.Equal(t, []int{stale.View().Self.Money}, 9700)

	t.Log("without NATS the newer login wins, and the older can neither spend nor save")
	const replaced = "logged in on another server"
	n.nats.Kill()
	a = n.knightd("a")
	ann = n.play(a, "Ann")
	harness.Must(t, ann.Teleport(client.Vec3{X: 500}))
	watcher := n.play(a, "Eve")
	harness.Must(t, watcher.Teleport(client.Vec3{X: 501}))
	n.until("her move", func() bool { return len(watcher.View().Players) == 1 && watcher.View().Players[0].Pos.X == 500 })
	ann.Close()
	const annsX = "select x from accounts where name = 'ann'"
	n.await(annsX, "500")
	_ = stale.Say("/pay cat 9700") // the periodic save may have ended this login already
	n.hear(stale, replaced)
	harness.Equal(t, []string{n.ask(annsX)}, "500")

	t.Log("so of two logins at once, one can spend")
	twins := []*client.Bot{n.join(a, "Dan"), n.join(b, "Dan")}
	for _, twin := range twins {
		harness.Must(t, twin.AnswerDialog(true, 0, roleplayPassword))
	}
	for _, twin := range twins {
		n.hear(twin, "You are logged in")
	}
	outcomes := map[string]int{}
	for _, twin := range twins {
		_ = twin.Say("/pay cat 1")
		outcomes[n.hear(twin, replaced, "You paid")]++
	}
	harness.Equal(t, []int{outcomes[replaced], outcomes["You paid"]}, 1, 1)
	n.expectMoney("ann 9700, bob 10300, cat 11001, dan 8999, eve 10000")
	if strings.Contains(killed.Printed()+a.Printed()+b.Printed(), " ERR ") {
		t.Error("a server logged an error")
	}

	t.Log("without the database nobody gets in, and the others play on")
	late := n.join(b, "Cat")
	pg.Stop()
	harness.Must(t, late.AnswerDialog(true, 0, roleplayPassword))
	n.hear(late, "Accounts are out of order")
	harness.Must(t, bob.Say("/pay cat 1"))
	n.hear(bob, "That may not have worked")
	harness.Must(t, bob.Err())
}
