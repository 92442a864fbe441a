package bundle

import (
	"crypto/sha256"
	"maps"
	"path/filepath"
	"slices"
	"testing"
)

// wantInputs compares with files by content; "" stands for an absent one.
func wantInputs(t *testing.T, b *Builder, dir string, all files) {
	t.Helper()
	want := map[string]Hash{}
	for name, text := range all {
		want[filepath.Join(dir, name)] = Hash{}
		if text != "" {
			want[filepath.Join(dir, name)] = sha256.Sum256([]byte(text))
		}
	}
	if got := b.Inputs(); !maps.Equal(got.Hashes, want) || !slices.Equal(got.Files, slices.Sorted(maps.Keys(want))) {
		t.Errorf("got %x\nwant %x", got.Hashes, want)
	}
}

func TestInputsFollowTheBuilds(t *testing.T) {
	all := files{"main.js": `import "./lib/a.js"`, "lib/a.js": "log(1)"}
	b, dir := onDisk(t, all)
	built(t, b)
	write(t, dir, files{"lib/a.js": "log(2)", "unused.js": "log(3)"})
	wantInputs(t, b, dir, all)

	// A failure keeps a.js, which it never read, as it is now.
	all = files{"main.js": `import "./new/b.js"`}
	write(t, dir, all)
	_ = failed(t, b)
	wantInputs(t, b, dir, files{"main.js": all["main.js"], "lib/a.js": "log(2)", "new/b.js": "", "new/b.ts": ""})
	if want := []string{dir, filepath.Join(dir, "lib"), filepath.Join(dir, "new")}; !slices.Equal(b.Inputs().Dirs, want) {
		t.Errorf("folders are %q", b.Inputs().Dirs)
	}

	all["new/b.js"] = "log(4)"
	write(t, dir, all)
	wantOutput(t, b, "4")
	wantInputs(t, b, dir, all)
}

func TestInputsOfAMissingEntry(t *testing.T) {
	b, dir := onDisk(t, files{"other.js": "1"})
	_ = failed(t, b)
	wantInputs(t, b, dir, files{"main.js": "", "main.ts": ""})
}

func TestEmbeddedHasNoInputs(t *testing.T) {
	everywhere(t, "", files{"main.js": `import "./gone.js"`}, func(t *testing.T, b *Builder) {
		_ = failed(t, b)
		if got := b.Inputs().Files; (len(got) == 0) != (b.source.FS != nil) {
			t.Errorf("inputs are %q", got)
		}
	})
}
