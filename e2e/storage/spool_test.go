package storage

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/service/storage"
)

const plainSaves = `
let n = 0;
const note = (what) => DB.exec~insert into log values (${n++}, ${what})~;
OnPlayerDisconnect(async (id) => {
  const name = GetPlayerName(id);
  Store.set(name, 1);
  Store.delete(name);
  await note(name);
  await Store.set(name, 2);
  await note("after " + name);
});
system.stop(() => { note("stop"); });`

const (
	plainSaved  = `[await Store.get("Ann"), await Store.get("Bob"), ` + logged + `]`
	plainResult = `[2,2,"Ann,Bob,after Ann,after Bob,stop"]`
)

func spoolAtStop(p place, fault storage.Fault) []byte {
	s := p.start(plainSaves)
	s.Join("Ann")
	s.Join("Bob")
	s.fault(fault, time.Hour)
	s.stop(0)
	s.ExpectLogged(1, "kept on disk", "writes=11")
	return read(p.t, p.spools()[0])
}

func TestSpoolIsAppliedOnceAndInOrder(t *testing.T) {
	p := newPlace(t)
	spool := spoolAtStop(p, locked)
	s := p.start(`globalThis.first = await Store.get("Ann");`)
	s.Expect("first", "2")
	s.is(plainSaved, plainResult)
	harness.Equal(t, p.spools())
	s.stop(0)

	// As if the process had died between the commit and the removal of the file.
	p.putSpool(spool)
	p.start("").is(plainSaved, plainResult)
	harness.Equal(t, p.spools())
}

// killed ends a server without another step.
func (s server) killed() {
	s.Services.Storage.Simulate(away)
	s.Machine.Detach()
}

func TestAStopThatIsKilledHasSpooled(t *testing.T) {
	// Inserts on their own, so that the database can come back and take only the first ones.
	const script = `OnPlayerDisconnect(() => { for (let i = 0; i < 1200; i++) DB.exec~insert into log values (${i}, 'x')~; });`
	for name, backFor := range map[string]time.Duration{"in the outage": 0, "while it catches up": 1500 * time.Millisecond} {
		t.Run(name, func(t *testing.T) {
			if runtime.GOOS == "windows" && backFor > 0 {
				t.Skip("the killed server's connection stays open, and Windows cannot delete its file")
			}
			p := newPlace(t)
			s := p.start(script)
			s.Join("Ann")
			s.Services.Storage.Simulate(away)
			s.Machine.Post(func() { s.Stop(nil) })
			s.Net.Run(time.Second)
			if backFor > 0 {
				s.Services.Storage.Simulate(storage.Fault{Delay: time.Second})
				s.Net.Run(backFor)
			}
			s.killed()
			next := p.start("")
			next.is(`DB.one~select count(*) as rows, count(distinct n) as different from log~`, `{"rows":1200,"different":1200}`)
			if whole := next.Logged("made=1200") == 1; whole != (backFor == 0) {
				t.Error("the kill came at another moment than was meant")
			}
		})
	}
}

func TestSpoolLeavesLaterWritesAlone(t *testing.T) {
	p := newPlace(t)
	s := p.start(`system.stop(() => { for (const key of ["changed", "deleted", "made", "same", "unread"]) Store.set(key, "spooled"); });`)
	s.is(`Promise.all(["changed", "deleted", "same"].map((key) => Store.set(key, "old")))`, "[null,null,null]")
	other := p.start("")
	s.fault(locked, time.Hour)
	s.stop(0)
	other.is(`[await Store.set("changed", "new"), await Store.delete("deleted"), await Store.set("made", "new")]`, "[null,true,null]")

	next := p.start("")
	next.AllowErrors()
	next.is(`(await Store.list()).entries.map(({ key, value }) => key + " " + value)`, `["changed new","made new","same spooled","unread spooled"]`)
	next.ExpectLogged(1, "skipped=3", "another server has written it since")
	skipped, _ := filepath.Glob(filepath.Join(p.dir, storage.SpoolFolder, "*.skipped"))
	if lines := bytes.Count(read(t, skipped[0]), []byte(`"reason"`)); lines != 3 {
		t.Errorf("the file of skipped writes has %d", lines)
	}
}

func TestSpoolSkipsWhatTheDatabaseRefuses(t *testing.T) {
	p := newPlace(t)
	s := p.start(`system.stop(() => {
  DB.exec~insert into accounts values ('a', 1)~;
  DB.exec~insert into accounts values ('a', 2)~;
  DB.exec~insert or rollback into accounts values ('a', 3)~;
  DB.exec~insert into accounts values ('b', 4)~;
});`)
	s.fault(away, time.Hour)
	s.stop(0)
	next := p.start("")
	next.AllowErrors()
	next.is(`(await DB.query~select money from accounts order by name~).map((row) => row.money)`, "[1,4]")
	next.ExpectLogged(1, "made=2", "skipped=2")
}

func TestSpoolThatCannotBeWrittenIsCounted(t *testing.T) {
	p := newPlace(t)
	s := p.start(`system.stop(() => { Store.set("a", 1); Store.set("b", 1); });`)
	s.AllowErrors()
	harness.Must(t, os.WriteFile(filepath.Join(p.dir, storage.SpoolFolder), nil, 0o600))
	s.fault(away, time.Hour)
	s.stop(2)
}

func TestSpoolOfVersion1(t *testing.T) {
	fixture := read(t, "testdata/spool-1.jsonl")
	for name, data := range map[string][]byte{
		"as written":      fixture,
		"CRLF":            bytes.ReplaceAll(fixture, []byte("\n"), []byte("\r\n")),
		"byte order mark": append([]byte("\uFEFF"), fixture...),
		"no last break":   bytes.TrimSpace(fixture),
		"a torn append":   append(bytes.Clone(fixture), "{\"serial\":99,\"key\":\"\xd0"...),
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t)
			s := p.start("await DB.exec~create table kinds (a boolean, b bigint, c double precision, d text, e bytea, f timestamp, g text)~")
			s.stop(0)
			p.putSpool(data)
			p.start("").is(`[(await Store.list()).entries, await DB.query~select a, cast(b as text) as b, c, d, hex(e) as e, f, g from kinds~]`,
				`[[{"key":"Ann","value":{"score":5000}}],[{"a":true,"b":"9223372036854775807","c":0.1,"d":"Жé","e":"00FF","f":"2030-01-02T03:04:05.678Z","g":null}]]`)
		})
	}
}

func TestSpoolThatCannotBeUsedIsLeft(t *testing.T) {
	fixture := string(read(t, "testdata/spool-1.jsonl"))
	for cause, data := range map[string]string{
		"version 2":          strings.Replace(fixture, `"version":1`, `"version":2`, 1),
		"line 3":             strings.Replace(fixture, `"key":"Ann"`, `key:"Ann"`, 1),
		"it is for postgres": strings.Replace(fixture, "sqlite", "postgres", 1),
	} {
		t.Run(cause, func(t *testing.T) {
			p := newPlace(t)
			p.putSpool([]byte(data))
			_, err := harness.Try(t, "", p.option)
			if err == nil || !strings.Contains(err.Error(), cause) || string(read(t, p.spools()[0])) != data {
				t.Errorf("got %v", err)
			}
		})
	}
}
