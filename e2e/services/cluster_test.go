package services

import (
	"strings"
	"testing"
	"time"

	"knight/internal/config"
	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

// clusterContract holds what must be the same with NATS and without, on a
// server that is alone in its network. It resolves to "ok", or to what was not.
const clusterContract = `
globalThis.contract = async () => {
  const wrong = [];
  const same = (what, got, want) => { if (String(got) !== String(want)) wrong.push(what + ": " + got); };
  const code = (promise) => promise.then(() => "none", (e) => e instanceof Error && e.code);
  const handles = [];
  const handle = (topic, fn) => handles.push(Cluster.handle(topic, fn));
  handle("echo", async (value) => value);

  const value = { big: 2n ** 70n, at: new Date(5), bytes: new Uint8Array([1, 2]), map: new Map([[1, new Set(["é"])]]), list: [1] };
  value.self = value;
  const asked = Cluster.request("echo", value);
  value.list.push(2);
  const copy = await asked;
  same("copy", [copy !== value, copy.self === copy, copy.big, +copy.at, copy.bytes, ...copy.map.get(1), copy.list],
    [true, true, 2n ** 70n, 5, "1,2", "é", 1]);
  same("nothing", await Cluster.request("echo"), undefined);

  const heard = [];
  const topics = ["a.b", "a.*", "a.>", ">", "*", "a b\r\nPUB x 0", "Ünï"];
  for (const topic of topics) handles.push(Cluster.subscribe(topic, (n, from) => heard.push([topic, n, from.server, from.self])));
  const sent = topics.map((topic, n) => Cluster.publish(topic, n));
  same("asynchrony", heard.length, 0);
  await Promise.all([...sent, Cluster.request("echo")]);
  same("topics", heard, topics.map((topic, n) => [topic, n, Cluster.id(), true]));

  let second;
  handles.push(Cluster.subscribe("own", (list) => list.push("changed")), Cluster.subscribe("own", (list) => { second = list; }));
  await Promise.all([Cluster.publish("own", [1]), Cluster.request("echo")]);
  same("own copies", second, [1]);

  handle("never", () => new Promise(() => {}));
  handle("throws", async () => { throw new RangeError("on purpose"); });
  handle("huge", () => new Uint8Array(300_000));
  same("no handler", await code(Cluster.request("nobody")), "no_handler");
  same("no server", await code(Cluster.request("echo", 1, { server: "nobody" })), "no_server");
  same("named", await Cluster.request("echo", 1, { server: Cluster.id() }), 1);
  same("timeout", await code(Cluster.request("never", 1, { timeout_ms: 5 })), "timeout");
  same("throw", await Cluster.request("throws").catch((e) => [e.code, e.message]),
    ["handler_failed", "Cluster.request: " + Cluster.id() + ' could not answer "throws": RangeError: on purpose']);
  same("large", (await Cluster.request("echo", new Uint8Array(260_000))).length, 260_000);
  same("too large", [await code(Cluster.publish("x", new Uint8Array(300_000))), await code(Cluster.request("huge"))], "too_large,too_large");
  const burst = await Promise.all(Array.from({ length: 4097 }, () => code(Cluster.publish("unheard"))));
  same("busy", [burst.indexOf("busy"), burst.lastIndexOf("none")], [4096, 4095]);

  const [player] = GetPlayers(), name = GetPlayerName(player);
  same("servers", (await Cluster.servers()).map(Object.values), [Cluster.id(), "Knight server", 1, 100, true]);
  same("found", Object.values(await Cluster.findPlayer(name.toUpperCase())), [Cluster.id(), true, name, player]);
  same("not found", [await Cluster.findPlayer("*"), await Cluster.findPlayer(name, { elsewhere: true })].map(String), "null,null");
  for (const h of handles) h.remove();
  same("removed", await code(Cluster.request("echo")), "no_handler");
  return wrong.join("; ") || "ok";
};`

func awaitCluster(t *testing.T, h *harness.Harness, code, want string) {
	t.Helper()
	h.Eval(`globalThis.outcome = "pending"; (async () => ` + code + `)().then((v) => { outcome = v; }, (e) => { outcome = e.code ?? String(e); })`)
	h.Net.Run(time.Second)
	h.Expect(`outcome`, want)
}

func TestClusterInOneProcess(t *testing.T) {
	h := harness.New(t, clusterContract)
	h.AllowErrors()
	h.Join("Ann")
	if !h.World.Background.Next().IsZero() {
		t.Error("a server that is alone has a timer running")
	}
	awaitCluster(t, h, `contract()`, `"ok"`)
	h.ExpectLogged(1, " ERR ")
	h.ExpectLogged(1, "on purpose", "main.js:", "in=Cluster.handle")
	h.Expect(`Cluster.id()`, `"local"`)
}

func TestClusterRefusesMistakes(t *testing.T) {
	h := harness.New(t, `Cluster.handle("taken", () => () => {});`)
	h.AllowErrors()
	h.ExpectThrow(`Cluster.publish("", 1)`, "Cluster.publish: topic", "1 to 200 bytes")
	h.ExpectThrow(`Cluster.subscribe("x".repeat(201), () => {})`, "1 to 200 bytes")
	h.ExpectThrow(`Cluster.publish("x", { run() {} })`, "Cluster.publish: value", "run")
	h.ExpectThrow(`Cluster.request("x", 1, { server: "" })`, "the id of a server")
	h.ExpectThrow(`Cluster.request("x", 1, { timeout: 5 })`, "timeout_ms")
	h.ExpectThrow(`Cluster.handle("taken", () => {})`, "has a handler already, at main.js:1")
	h.ExpectThrow(`for (let i = 0; i < 256; i++) Cluster.handle(i, () => {})`, "at most 256 topics")
	awaitCluster(t, h, `Cluster.request("taken")`, `"handler_failed"`)

	h.Eval(`Cluster.subscribe("x", () => { globalThis.heard = true; })`)
	h.Machine.Post(func() { h.Services.Cluster.Publish(nil, "x", []byte{99}, func() {}, nil) })
	h.Settle()
	h.ExpectLogged(1, "cannot read the value from local", "version 99")
	h.Expect(`typeof heard`, `"undefined"`)
}

func TestClusterSubscriptionsEndWithAReload(t *testing.T) {
	script := func(version string) string {
		return strings.ReplaceAll(`
			const { journal } = system.state("kept", () => ({ journal: [] }));
			globalThis.journal = journal;
			Cluster.subscribe("news", (text) => journal.push("V heard " + text));
			Cluster.handle("version", () => "V");
			OnPlayerResume(() => journal.push("V resumed"));
			system.start(async () => { journal.push(await Cluster.request("version") + " started"); });
			system.stop(async () => {
				await Cluster.publish("news", "the end of V");
				journal.push(await Cluster.request("version") + " stopped");
			});`, "V", version)
	}
	h := harness.New(t, script("one"))
	h.Join("Ann")
	h.Save(script("two"))
	h.Eval(`Cluster.publish("news", "more")`)
	h.Expect(`journal`, `["one started","one stopped","two started","two resumed","two heard the end of one","two heard more"]`)
	h.ExpectLogged(0, " WRN ")
}

func TestGamemodeMayDeclareItsOwnCluster(t *testing.T) {
	h := harness.New(t, `class Cluster { static own = 1; } globalThis.own = Cluster.own;`)
	h.Expect(`own`, `1`)
}

func TestClusterStaysInProcessUnderTheTestRunner(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{
		"config.toml":  "[cluster]\nurl = 'nats://127.0.0.1:1'\nid = 'eu'\n",
		"main.js":      `OnPlayerConnect(async (id) => SendClientMessage(id, -1, (await Cluster.servers()).map((s) => s.id).join()));`,
		"main.test.js": project.TestImport + `test("alone", async ({ join }) => { expect(await (await join()).nextMessage()).toBe("eu"); });`,
	})
	if out, err := project.Test(t, testrunner.Options{Path: dir}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestClusterSettingsNeverQuoteTheURL(t *testing.T) {
	load := func(key, value string) error {
		_, err := config.Load(config.Sources{Flags: map[string]string{key: value}})
		return err
	}
	for _, url := range []string{
		"nats://ann:hunter2/x@host", "nats://ann:12/hunter2@host", "nats://hunter2,x@host", "nats://ann:hunter2%zz@host",
		"nats://hunter2#@host", "http://ann:hunter2@host", "ann:hunter2@host", "nats://ann:hunter2@",
	} {
		if err := load("cluster.url", url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", url, err)
		}
	}
	harness.Must(t, load("cluster.url", "nats://ann:a%2Fb@one:4222, tls://token@[::1]"))
	for _, network := range []string{"", "*", "a.b", "a>", "a b"} {
		if load("cluster.network", network) == nil {
			t.Errorf("the network %q was accepted", network)
		}
	}
}
