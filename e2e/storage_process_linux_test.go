package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"knight/internal/dev/harness"
	"knight/internal/service/storage"
)

var storageKills = flag.Int("kills", 100, "how often TestStorageProcess kills the server")

// storageWriter counts up in five ways at once, and prints each number once it is saved.
var storageWriter = map[string]string{"main.js": strings.ReplaceAll(`
await DB.exec~create table if not exists sums (side integer primary key, n integer)~;
await DB.exec~insert into sums values (0, 0), (1, 0) on conflict do nothing~;
const [left, right] = await DB.query~select n from sums order by side~;
const { integrity_check } = await DB.one~pragma integrity_check~;
if (left.n !== -right.n || integrity_check !== "ok") throw new Error("half a transaction, or " + integrity_check);

const set = (name) => (n) => Store.set(name, { n, filling: new Uint8Array(n % 5000) });
const ways = {
  a: set("a"), b: set("b"), c: set("c"),
  update: () => Store.update("update", (old) => ({ n: (old?.n ?? 0) + 1 })),
  sql: () => DB.transaction(async (tx) => {
    await tx.exec~update sums set n = n + 1 where side = 0~;
    await tx.exec~update sums set n = n - 1 where side = 1~;
  }),
};
let running = true;
system.stop(() => { running = false; Store.set("stopped", true); });
console.log("stopped before:", await Store.get("stopped"));
for (const [name, save] of Object.entries(ways)) {
  let n = name === "sql" ? left.n : ((await Store.get(name))?.n ?? 0);
  console.log("found", name, n);
  setTimeout(async () => {
    while (running) await save(n + 1).then(() => console.log("saved", name, ++n), (e) => console.log("refused", name, e.code));
  });
}`, "~", "`")}

var storageLine = regexp.MustCompile(`(found|saved) (\w+) (\d+)\n`)

// storageTally is the highest number that each way has called saved.
type storageTally map[string]int

// follow checks what a server found against the tally, and adds what it saved.
func (saved storageTally) follow(t *testing.T, p *wireProcess) {
	t.Helper()
	for _, line := range storageLine.FindAllStringSubmatch(p.printed(), -1) {
		n, _ := strconv.Atoi(line[3])
		if line[1] == "found" && n < saved[line[2]] {
			t.Fatalf("%s was saved up to %d, but the next server found %d", line[2], saved[line[2]], n)
		}
		saved[line[2]] = n
	}
}

func TestStorageProcess(t *testing.T) {
	t.Parallel()
	c := wireBuild(t)
	writer := func(t *testing.T, dir string) *wireProcess { return c.knightd(t, dir, "-gamemode", "main.js") }
	end := func(p *wireProcess, signal syscall.Signal) {
		harness.Must(p.t, p.cmd.Process.Signal(signal))
		<-p.ended
	}
	reopen := func(t *testing.T, dir string, saved storageTally) *wireProcess {
		p := writer(t, dir)
		p.await(`saved sql`)
		end(p, syscall.SIGKILL)
		saved.follow(t, p)
		return p
	}

	t.Run("kill", func(t *testing.T) {
		t.Parallel()
		dir, saved := wireFolder(t, storageWriter), storageTally{}
		for kill := range *storageKills {
			p := writer(t, dir)
			// Every fifth may hit the making of the file, or the recovery from the last.
			if kill%5 != 0 {
				p.await(`saved`)
			}
			time.Sleep(rand.N(60 * time.Millisecond))
			end(p, syscall.SIGKILL)
			if p.cmd.ProcessState.Exited() {
				t.Fatalf("the server ended by itself:\n%s", p.printed())
			}
			saved.follow(t, p)
		}
		reopen(t, dir, saved)
		t.Logf("after %d kills, nothing is missing of %v", *storageKills, saved)
	})

	t.Run("full disk, backup and stop", func(t *testing.T) {
		t.Parallel()
		dir, saved := wireFolder(t, storageWriter), storageTally{}
		p := writer(t, dir)
		p.await(`saved sql`)
		limit := func(size uint64) {
			harness.Must(t, unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
		}
		limit(1)
		for _, way := range []string{"a", "update", "sql"} {
			p.await(`refused ` + way)
		}
		limit(unix.RLIM_INFINITY)
		saved.follow(t, p)
		p.await(fmt.Sprintf(`saved sql %d\n`, saved["sql"]+3))

		copied, beforeCopy := wireFolder(t, storageWriter), storageTally{}
		beforeCopy.follow(t, p)
		to := filepath.Join(copied, "data", storage.FileName)
		c.start(t, dir, "knightd", "backup", to).expectExit(0, "The backup is in")
		c.start(t, dir, "knightd", "backup", to).expectExit(1, "exists already")
		end(p, syscall.SIGTERM)
		p.expectExit(0)
		if left, _ := os.ReadDir(filepath.Join(dir, "data")); len(left) != 1 {
			t.Errorf("a server that has stopped left %v", left)
		}
		saved = storageTally{}
		saved.follow(t, p)
		adminHas(t, reopen(t, dir, saved).printed(), "stopped before: true")
		reopen(t, copied, beforeCopy)
	})

	t.Run("files are written before the exit", func(t *testing.T) {
		t.Parallel()
		dir := wireFolder(t, map[string]string{"main.js": `
system.stop(() => { for (let i = 0; i < 40; i++) Files.write("saves/" + (i % 4), "" + i); });`})
		p := writer(t, dir)
		p.port()
		end(p, syscall.SIGTERM)
		p.expectExit(0)
		for i := range 4 {
			if got := string(storageRead(t, filepath.Join(dir, "data/files/saves", fmt.Sprint(i)))); got != fmt.Sprint(36+i) {
				t.Errorf("file %d holds %q", i, got)
			}
		}
	})

	t.Run("a password's hash is not the gamemode's memory", func(t *testing.T) {
		t.Parallel()
		dir := wireFolder(t, map[string]string{
			"config.toml": "[script]\nmemory = \"32MiB\"\n[passwords]\nmemory = \"64MiB\"\npasses = 6\n",
			// The calls keep the heap watched meanwhile.
			"main.js": `setInterval(() => {}, 5);
setTimeout(async () => console.log("verified", await Password.verify("a", await Password.hash("a"))));`,
		})
		p := writer(t, dir)
		if p.await(`verified true|script.memory`); strings.Contains(p.printed(), "script.memory") {
			t.Error(p.printed())
		}
	})

	t.Run("a new migration reloads", func(t *testing.T) {
		t.Parallel()
		dir := wireFolder(t, map[string]string{"main.js": "DB.dialect()", "config.toml": "[script]\npoll = \"0s\""})
		p := writer(t, dir)
		p.port()
		harness.Must(t, os.Mkdir(filepath.Join(dir, "migrations"), 0o755))
		for _, name := range []string{"1.sql", "2.sql"} {
			harness.Must(t, os.WriteFile(filepath.Join(dir, "migrations", name), []byte("select 1"), 0o644))
			p.await(`(?s)migration applied\S* \S*` + name + `.*gamemode reloaded`)
		}
	})
}
