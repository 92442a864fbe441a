package files

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"knight/internal/config"
	"knight/internal/machine"
)

// shuffler runs the slow work that has been started in a random order.
type shuffler struct {
	machine.Env
	started []func() func()
}

func (s *shuffler) Go(work func() func()) { s.started = append(s.started, work) }

func (s *shuffler) run(random *rand.Rand) {
	for len(s.started) > 0 {
		i := random.IntN(len(s.started))
		work := s.started[i]
		s.started = append(s.started[:i], s.started[i+1:]...)
		work()()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCallsTakeEffectInOrder(t *testing.T) {
	env, random := &shuffler{}, rand.New(rand.NewPCG(1, 2))
	f := New(env, t.TempDir(), config.Default().Files)
	model, answers := map[string]string{}, 0
	expect := func(got, want any, err error) {
		answers++
		if err != nil || got != want {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
	const calls = 150
	for i := range calls {
		path := fmt.Sprint("d/", random.IntN(4))
		was, count := model[path], len(model)
		switch random.IntN(5) {
		case 0, 1:
			model[path] = fmt.Sprint(i)
			must(t, f.Write(path, []byte(model[path]), func(err error) { expect(nil, nil, err) }))
		case 2:
			must(t, f.Read(path, Encoding{}, func(c *Content, err error) {
				if c == nil {
					c = &Content{}
				}
				expect(c.Text, was, err)
			}))
		case 3:
			delete(model, path)
			must(t, f.Remove(path, func(found bool, err error) { expect(found, was != "", err) }))
		default:
			must(t, f.List("d", func(names []string, err error) { expect(len(names), count, err) }))
		}
	}
	idleAfter := 0
	f.Idle(func() { idleAfter = answers })
	env.run(random)
	if idleAfter != calls || f.held != 0 {
		t.Errorf("it was idle after %d of %d calls, and holds %d bytes", idleAfter, calls, f.held)
	}
}

func TestReaderNeverSeesHalfAWrite(t *testing.T) {
	d := &directory{dir: t.TempDir(), maxSize: 1 << 20}
	fill := func(b byte) []byte { return bytes.Repeat([]byte{b}, 1<<18) }
	must(t, d.write("f", fill(0)))
	written := make(chan error, 1)
	go func() {
		var err error
		for i := byte(1); i < 10 && err == nil; i++ {
			err = d.write("f", fill(i))
		}
		written <- err
	}()
	for len(written) == 0 {
		if data, _, err := d.read("f"); len(data) == 0 || !bytes.Equal(data, fill(data[0])) {
			t.Errorf("read %d bytes that are no whole version: %v", len(data), err)
			break
		}
	}
	must(t, <-written)
}

func TestDraftsOfACrashAreHiddenAndDeleted(t *testing.T) {
	d := &directory{dir: t.TempDir(), maxSize: 100}
	old, fresh := filepath.Join(d.dir, draftPrefix+"old"), filepath.Join(d.dir, draftPrefix+"fresh")
	must(t, os.WriteFile(old, nil, 0o600))
	must(t, os.WriteFile(fresh, nil, 0o600))
	must(t, os.Chtimes(old, time.Time{}, time.Now().Add(-2*draftLife)))
	names, err := d.list("")
	left, _ := filepath.Glob(filepath.Join(d.dir, "*"))
	if err != nil || len(names) != 0 || len(left) != 1 || left[0] != fresh {
		t.Errorf("listed %q and left %q: %v", names, left, err)
	}
}

func FuzzPath(f *testing.F) {
	for _, path := range []string{"a/b.ini", "a/../b", "/a", `a\b`, "c:a", "nul.txt", "COM¹", "a/", "a\x00"} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		if checkPath(path, true) == nil && (!filepath.IsLocal(path) || filepath.ToSlash(filepath.Clean(path)) != path || strings.Contains(path, ":")) {
			t.Errorf("%q is allowed", path)
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add([]byte("a\r\n\xe9\x98"))
	f.Add([]byte("\xff\xfea\x00"))
	cyrillic, _ := LookupEncoding("1251")
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, e := range []Encoding{{}, cyrillic} {
			content, err := e.decode(data)
			if marked := len(data) > 0 && data[0] >= 0xEF; err != nil || marked {
				continue
			}
			if back, err := e.Encode(content.Text); !bytes.Equal(back, data) {
				t.Errorf("%q is written back as %q: %v", data, back, err)
			}
		}
	})
}
