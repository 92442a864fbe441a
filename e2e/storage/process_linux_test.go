package storage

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
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
	"knight/internal/service/storage"
)

var killCount = flag.Int("kills", 100, "how often TestStorageProcess kills the server")

// writerScript counts up in five ways at once, and prints each number once it is saved.
var writerScript = map[string]string{"main.js": strings.ReplaceAll(`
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

var savedLine = regexp.MustCompile(`(found|saved) (\w+) (\d+)\n`)

// tally is the highest number that each way of saving has reported as saved.
type tally map[string]int

// follow checks what a server found against the tally, and adds what it saved.
func (saved tally) follow(t *testing.T, p *knightd.Child) {
	t.Helper()
	for _, line := range savedLine.FindAllStringSubmatch(p.Printed(), -1) {
		n, _ := strconv.Atoi(line[3])
		if line[1] == "found" && n < saved[line[2]] {
			t.Fatalf("%s was saved up to %d, but the next server found %d", line[2], saved[line[2]], n)
		}
		saved[line[2]] = n
	}
}

func TestStorageProcess(t *testing.T) {
	t.Parallel()
	writer := func(t *testing.T, dir string) *knightd.Child { return knightd.Serve(t, dir, "-gamemode", "main.js") }
	end := func(p *knightd.Child, signal syscall.Signal) {
		p.Signal(signal)
		p.Wait()
	}
	reopen := func(t *testing.T, dir string, saved tally) *knightd.Child {
		p := writer(t, dir)
		p.Await(`saved sql`)
		end(p, syscall.SIGKILL)
		saved.follow(t, p)
		return p
	}

	t.Run("kill", func(t *testing.T) {
		t.Parallel()
		dir, saved := testfile.Folder(t, writerScript), tally{}
		for kill := range *killCount {
			p := writer(t, dir)
			// Every fifth may hit the making of the file, or the recovery from the last.
			if kill%5 != 0 {
				p.Await(`saved`)
			}
			time.Sleep(rand.N(60 * time.Millisecond))
			end(p, syscall.SIGKILL)
			if p.Cmd.ProcessState.Exited() {
				t.Fatalf("the server ended by itself:\n%s", p.Printed())
			}
			saved.follow(t, p)
		}
		reopen(t, dir, saved)
		t.Logf("after %d kills, nothing is missing of %v", *killCount, saved)
	})

	t.Run("full disk, backup and stop", func(t *testing.T) {
		t.Parallel()
		dir, saved := testfile.Folder(t, writerScript), tally{}
		p := writer(t, dir)
		p.Await(`saved sql`)
		limit := func(size uint64) {
			harness.Must(t, unix.Prlimit(p.Cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
		}
		limit(1)
		for _, way := range []string{"a", "update", "sql"} {
			p.Await(`refused ` + way)
		}
		limit(unix.RLIM_INFINITY)
		saved.follow(t, p)
		p.Await(fmt.Sprintf(`saved sql %d\n`, saved["sql"]+3))

		copied, beforeCopy := testfile.Folder(t, writerScript), tally{}
		beforeCopy.follow(t, p)
		to := filepath.Join(copied, "data", storage.FileName)
		knightd.Run(t, dir, "backup", to).ExpectExit(0, "The backup is in")
		knightd.Run(t, dir, "backup", to).ExpectExit(1, "exists already")
		end(p, syscall.SIGTERM)
		p.ExpectExit(0)
		if left, _ := os.ReadDir(filepath.Join(dir, "data")); len(left) != 1 {
			t.Errorf("a server that has stopped left %v", left)
		}
		saved = tally{}
		saved.follow(t, p)
		harness.Contains(t, reopen(t, dir, saved).Printed(), "stopped before: true")
		reopen(t, copied, beforeCopy)
	})

	t.Run("files are written before the exit", func(t *testing.T) {
		t.Parallel()
		dir := testfile.Folder(t, map[string]string{"main.js": `
system.stop(() => { for (let i = 0; i < 40; i++) Files.write("saves/" + (i % 4), "" + i); });`})
		p := writer(t, dir)
		p.Port()
		end(p, syscall.SIGTERM)
		p.ExpectExit(0)
		for i := range 4 {
			if got := testfile.Read(t, filepath.Join(dir, "data/files/saves", fmt.Sprint(i))); got != fmt.Sprint(36+i) {
				t.Errorf("file %d holds %q", i, got)
			}
		}
	})

	t.Run("a password's hash is not the gamemode's memory", func(t *testing.T) {
		t.Parallel()
		dir := testfile.Folder(t, map[string]string{
			"config.toml": "[script]\nmemory = \"32MiB\"\n[passwords]\nmemory = \"64MiB\"\npasses = 6\n",
			// The calls keep the heap watched meanwhile.
			"main.js": `setInterval(() => {}, 5);
setTimeout(async () => console.log("verified", await Password.verify("a", await Password.hash("a"))));`,
		})
		p := writer(t, dir)
		p.Await(`verified true|script.memory`)
		if strings.Contains(p.Printed(), "script.memory") {
			t.Error(p.Printed())
		}
	})

	t.Run("a new migration reloads", func(t *testing.T) {
		t.Parallel()
		dir := testfile.Folder(t, map[string]string{"main.js": "DB.dialect()", "config.toml": "[script]\npoll = \"0s\""})
		p := writer(t, dir)
		p.Port()
		harness.Must(t, os.Mkdir(filepath.Join(dir, "migrations"), 0o755))
		for _, name := range []string{"1.sql", "2.sql"} {
			harness.Must(t, os.WriteFile(filepath.Join(dir, "migrations", name), []byte("select 1"), 0o644))
			p.Await(`(?s)migration applied\S* \S*` + name + `.*gamemode reloaded`)
		}
	})
}
