//go:build unix

package services

import (
	"context"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/natstest"
	"knight/internal/dev/testfile"
)

const natsPassword = "hunter2"

// natsGamemode evaluates what a bot sends, and lets one name in at a time across servers.
const natsGamemode = clusterContract + `
HandleCustomRPC(200, async (rpc) => {
  const { playerid, payload } = rpc;
  let result;
  try { result = await (0, eval)(new TextDecoder().decode(payload)); } catch (e) { result = e.code + ": " + e.message; }
  SendCustomRPC(playerid, 201, new TextEncoder().encode(String(result)));
}, { rate_limit: 0 });
globalThis.heard = system.state("heard", () => ({ list: [] })).list;
globalThis.ids = async () => (await Cluster.servers()).map((s) => s.id);
Cluster.subscribe("chat", (text, from) => heard.push(from.server + ":" + text));
Cluster.handle("who", () => Cluster.id());
Cluster.handle("stuck", () => { console.log("stuck"); return new Promise(() => {}); });
system.stop(({ reload }) => reload && new Promise((resolve) => { console.log("reloading"); setTimeout(resolve, 300); }));
OnPlayerJoining(async (info) => {
  if (info.name === "Tester") return;
  const at = await Cluster.findPlayer(info.name);
  return at && "You are playing on " + at.server;
});`

// natsBroker is a real nats-server on loopback.
type natsBroker struct {
	*knightd.Child
	path, port string
}

func startNATS(t *testing.T, settings string) *natsBroker {
	b := &natsBroker{path: natstest.Path(t), port: "-1"}
	b.restart(t, settings)
	return b
}

func (b *natsBroker) restart(t *testing.T, settings string) {
	dir := testfile.Folder(t, map[string]string{"nats.conf": settings})
	b.Child = knightd.Exec(t, knightd.Command(b.path, dir, "-c", "nats.conf", "-a", "127.0.0.1", "-p", b.port))
	b.port = b.Await(`client connections on 127\.0\.0\.1:(\d+)\s[\s\S]*Server is ready`)
}

func natsUser(password, more string) string {
	return fmt.Sprintf("authorization { users = [{ user: knight, password: %s, %s }] }\n", password, more)
}

// natsServer is a real knightd, with a bot that asks it things.
type natsServer struct {
	*knightd.Child
	bot *client.Bot
}

func (b *natsBroker) knightd(t *testing.T, network, id string) *natsServer {
	dir := testfile.Folder(t, map[string]string{"main.js": natsGamemode, "config.toml": fmt.Sprintf(`
		server.gamemode = "main.js"
		script.timeout = "5s"
		log.level = "debug"
		cluster = { url = "nats://knight:%s@127.0.0.1:%s", network = %q, id = %q, expiry = "2s" }`, natsPassword, b.port, network, id)})
	s := &natsServer{Child: knightd.Serve(t, dir)}
	var err error
	s.bot, err = s.dial("Tester")
	harness.Must(t, err)
	t.Cleanup(func() {
		if log := s.Printed(); strings.Contains(log, natsPassword) || strings.Contains(log, "internal error") || t.Failed() {
			t.Errorf("the log of %s:\n%s", id, log)
		}
	})
	return s
}

func (s *natsServer) dial(name string) (*client.Bot, error) {
	ctx, cancel := context.WithTimeout(s.T.Context(), knightd.Timeout)
	defer cancel()
	bot, err := client.Dial(ctx, "127.0.0.1:"+s.Port(), client.Options{Name: name, ClientMod: true, Passive: true})
	if err == nil {
		// A goodbye to a server that was killed takes seconds to give up.
		s.T.Cleanup(func() { go bot.Close() })
	}
	return bot, err
}

func (s *natsServer) ask(code string) { harness.Must(s.T, s.bot.SendRPC(200, []byte(code))) }

func (s *natsServer) answer() string {
	s.T.Helper()
	ctx, cancel := context.WithTimeout(s.T.Context(), knightd.Timeout)
	defer cancel()
	reply, err := s.bot.NextRPC(ctx, 201)
	harness.Must(s.T, err)
	return string(reply.Payload)
}

// expectAnswer compares only the start of the answer if want ends in "...".
func (s *natsServer) expectAnswer(want string) {
	s.T.Helper()
	if got := s.answer(); !matchesLine(got, want) {
		s.T.Fatalf("\n got %s\nwant %s", got, want)
	}
}

func matchesLine(got, want string) bool {
	start, open := strings.CutSuffix(want, "...")
	return got == want || (open && strings.HasPrefix(got, start))
}

func (s *natsServer) expect(code, want string) {
	s.T.Helper()
	s.ask(code)
	s.expectAnswer(want)
}

func (s *natsServer) eventually(code, want string) {
	s.T.Helper()
	for deadline := time.Now().Add(knightd.Timeout / 4); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		s.ask(code)
		if matchesLine(s.answer(), want) {
			return
		}
	}
	s.expect(code, want)
}

func expectNetwork(want string, servers ...*natsServer) {
	for _, s := range servers {
		s.T.Helper()
		s.eventually(`ids()`, want)
	}
}

func TestClusterOverNATS(t *testing.T) {
	t.Parallel()
	user := natsUser(natsPassword, "")
	natstest.Path(t) // skips before the build
	three := func(t *testing.T, nats *natsBroker) (a, b, c *natsServer) {
		a, b, c = nats.knightd(t, "game", "a"), nats.knightd(t, "game", "b"), nats.knightd(t, "game", "c")
		return a, b, c
	}

	t.Run("each server is killed in turn", func(t *testing.T) {
		t.Parallel()
		nats := startNATS(t, user)
		a, b, c := three(t, nats)
		expectNetwork("a,b,c", a, b, c)
		_, err := b.dial("Ann")
		harness.Must(t, err)
		a.expect(`Cluster.findPlayer("ANN").then(Object.values)`, "b,false,Ann,1")
		if _, err := c.dial("ann"); !strings.Contains(fmt.Sprint(err), "You are playing on b") {
			t.Errorf("a second login got %v", err)
		}

		a.ask(`Cluster.request("stuck", 0, { server: "b", timeout_ms: 60000 })`)
		b.Await("stuck")
		b.Kill()
		_, err = c.dial("Ann") // is held until b has expired
		harness.Must(t, err)
		a.expectAnswer("server_gone: Cluster.request: b left the cluster before it answered")
		expectNetwork("a,c", a, c)
		b = nats.knightd(t, "game", "b")

		// These come back before they have expired.
		a.Kill()
		a = nats.knightd(t, "game", "a")
		c.eventually(`Cluster.request("who", 0, { server: "a", timeout_ms: 300 })`, "a")
		c.Kill()
		c = nats.knightd(t, "game", "c")
		expectNetwork("a,b,c", a, b, c)
		b.eventually(`Promise.all([0, 0, 0].map(() => Cluster.request("who", 0, { timeout_ms: 300 }))).then((ids) => ids.sort())`, "a,b,c")

		c.Signal(syscall.SIGTERM)
		c.ExpectExit(0)
		a.Await(`left the cluster.*server=c.*goodbye`)
	})

	t.Run("NATS is away at the start, and is killed later", func(t *testing.T) {
		t.Parallel()
		nats := startNATS(t, user)
		nats.Kill()
		a, b, c := three(t, nats)
		a.Await("NATS is away")
		away := "unavailable: Cluster.publish: the cluster cannot be reached: NATS at 127.0.0.1:" + nats.port + "..."
		a.expect(`Cluster.publish("chat", "lost")`, away)
		nats.restart(t, user)
		expectNetwork("a,b,c", a, b, c)
		a.expect(`Cluster.publish("chat", 1)`, "undefined")
		b.eventually(`heard`, "a:1")
		c.eventually(`heard`, "a:1")

		a.ask(`Cluster.request("stuck", 0, { server: "b", timeout_ms: 60000 })`)
		b.Await("stuck")
		nats.Kill()
		a.expectAnswer("unavailable: ...")
		a.expect(`Cluster.publish("chat", "lost")`, away)
		c.eventually(`Cluster.findPlayer("Ann")`, "unavailable: ...")
		nats.restart(t, user)
		c.eventually(`Cluster.request("who", 0, { server: "a", timeout_ms: 300 })`, "a")
		c.eventually(`Cluster.request("who", 0, { server: "b", timeout_ms: 300 })`, "b")
		c.expect(`Cluster.publish("chat", 2)`, "undefined")
		for _, s := range []*natsServer{a, b, c} {
			s.eventually(`heard`, "a:1,c:2")
		}
	})

	t.Run("NATS hangs", func(t *testing.T) {
		t.Parallel()
		nats := startNATS(t, user)
		a, b := nats.knightd(t, "game", "a"), nats.knightd(t, "game", "b")
		expectNetwork("a,b", a, b)
		nats.Signal(syscall.SIGSTOP)
		// More than a socket holds, which must not hold up the game.
		a.ask(`Promise.all(Array.from({ length: 60 }, () => Cluster.publish("bulk", new Uint8Array(250000))))`)
		a.expect(`"playing"`, "playing")
		b.expect(`Cluster.findPlayer("Ann")`, "unavailable: ...")
		a.expectAnswer("unavailable: ...")
		nats.Signal(syscall.SIGCONT)
		a.eventually(`Cluster.request("who", 0, { server: "b", timeout_ms: 300 })`, "b")
	})

	t.Run("networks, ids and reloads", func(t *testing.T) {
		t.Parallel()
		nats := startNATS(t, user)
		a, b, apart := nats.knightd(t, "game", "a"), nats.knightd(t, "game", "b"), nats.knightd(t, "other", "a")
		expectNetwork("a,b", a, b)
		apart.expect(`contract()`, "ok")

		b.Signal(syscall.SIGHUP)
		b.Await("reloading")
		a.expect(`Cluster.publish("chat", 1); Cluster.publish("chat", 2); Cluster.request("who", 0, { server: "b", timeout_ms: 60000 })`, "b")
		b.expect(`heard`, "a:1,a:2")
		apart.expect(`Cluster.request("who").then(() => heard)`, "")

		twin := nats.knightd(t, "game", "b")
		twin.eventually(`ids()`, `unavailable: Cluster.servers: another server has the id "b" (cluster.id)`)
		twin.Await(`ERR another server has this cluster.id`)
		b.Signal(syscall.SIGTERM)
		expectNetwork("a,b", twin, a)
	})

	t.Run("NATS refuses", func(t *testing.T) {
		t.Parallel()
		nats := startNATS(t, natsUser("other", ""))
		a := nats.knightd(t, "game", "a")
		a.Await(`(?i)NATS is away.*authorization violation`)
		nats.Kill()
		nats.restart(t, natsUser(natsPassword, `permissions: { publish: "knight.other.*" }`))
		a.eventually(`ids().catch((e) => /permissions violation/i.test(e.message))`, "true")
		nats.Kill()
		nats.restart(t, natsUser(natsPassword, `permissions: { publish: "knight.game.*", subscribe: "knight.game.*" }`)+"max_payload: 4096")
		expectNetwork("a", a)
		a.expect(`Cluster.publish("chat", "x".repeat(5000))`, "too_large: ...")
		a.expect(`Cluster.request("who")`, "a")
	})
}
