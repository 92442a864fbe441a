package tools

import (
	"errors"
	"os"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/tool/check"
	"knight/internal/tool/scaffold"
	"knight/scripting/testrunner"
)

func TestFreshProjectsPassCheckAndTheirTest(t *testing.T) {
	for _, language := range []scaffold.Language{scaffold.JavaScript, scaffold.TypeScript} {
		t.Chdir(t.TempDir())
		_, err := scaffold.Create(".", language, scaffold.Extras{})
		harness.Must(t, err)
		if out, err := project.Check(t, "."); err != nil || !strings.Contains(out, "RPC 200\n") || !strings.HasSuffix(out, "\nOK\n") {
			t.Errorf("check: %v\n%s", err, out)
		}
		if out, err := project.Test(t, testrunner.Options{Path: "."}); err != nil {
			t.Errorf("test: %v\n%s", err, out)
		}
	}
}

func TestCheckListsChainsAndLeavesNothing(t *testing.T) {
	dir := project.Enter(t, `const f = () => {};
HandleCustomRPC(201, f, { direction: "both" });
HandleRPC(201, f, { filter: { bytes: "{0x05}ab", offset: 1 }, client_mod: true });
HandleRPC(201, f, { filter: { match: "contains", bytes: "a" }, priority: 2 });
HandleRPC(201, f, { direction: "outgoing", max_size: 8 });
HandleRPC(201, f, { filter: { bytes: "abc", length: 2 } });
system.start(async () => {
  await new Promise((go) => setTimeout(go, 100));
  HandleRPC(190, () => {}, { rate_limit: 0 });
  HandleRPC(190, f, { direction: "outgoing" });
  HandleRPC(190, f, { direction: "both" });
});`)
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	out, err := project.Check(t, dir)
	harness.Must(t, err)
	const want = `RPC 190
  1. HandleRPC at main.js:9: incoming, max_size 4096, rate_limit 0
  2. HandleRPC at main.js:10: outgoing, max_size 4096
  3. HandleRPC at main.js:11: both, max_size 4096, rate_limit 20
     warning: never runs, since all of its packets go to handler 1 (main.js:9) or handler 2 (main.js:10)
RPC 201
  1. HandleRPC at main.js:4: incoming, priority 2, contains "a", max_size 4096, rate_limit 20
  2. HandleRPC at main.js:3: incoming, client_mod, prefix "{0x05}ab" offset 1, max_size 4096, rate_limit 20
     warning: never runs, since all of its packets go to handler 1 (main.js:4)
  3. HandleRPC at main.js:5: outgoing, max_size 8
  4. HandleRPC at main.js:6: incoming, prefix "abc" length 2, max_size 4096, rate_limit 20
     warning: never runs, since no payload can match its filter
  5. HandleCustomRPC at main.js:2: both, max_size 4096, rate_limit 20
OK, but 3 handlers never run
`
	if !strings.HasSuffix(out, want) {
		t.Errorf("got:\n%s\nwant:\n%s", out, want)
	}
	for folder, want := range map[string]int{dir: 2, scratch: 0} {
		if left, _ := os.ReadDir(folder); len(left) != want {
			t.Errorf("%s holds %v", folder, left)
		}
	}
}

func TestCheckFailsOnAnyError(t *testing.T) {
	for script, want := range map[string]string{
		"let = = 1":                                             "main.js:1",
		"HandleCustomRPC(25, () => {})":                         "stock RPC",
		"(async () => { throw new Error('late'); })()":          "late",
		"system.stop(() => { throw new Error('on the way'); })": "on the way",
		"system.start(() => new Promise(() => {}))":             "system.start",
	} {
		if out, err := project.Check(t, project.Enter(t, script)); !errors.Is(err, check.ErrFailed) || !strings.Contains(out, want) {
			t.Errorf("%s: %v\n%s", script, err, out)
		}
	}
}

func TestCheckNamesTypedAndPacketHandlers(t *testing.T) {
	out, err := project.Check(t, project.Enter(t, `const f = () => {};
DefineRPC(210, "Give", { item: "u32" }).handle(f);
HandleCustomPacket(222, f);
HandlePacket(222, f);`))
	harness.Must(t, err)
	harness.Contains(t, out, "RPC 210\n  1. Give.handle at main.js:2", "Packet 222\n  1. HandlePacket at main.js:4",
		"2. HandleCustomPacket at main.js:3", "OK, but 1 handler never runs")
}
