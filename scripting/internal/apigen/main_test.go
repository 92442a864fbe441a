package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	const root = "../../.."
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./...", path)
		}
	}
	for _, path := range orphans(root, files) {
		t.Errorf("%s is left over: run go generate ./...", path)
	}
}

func TestFaultyDeclarationsAreNamed(t *testing.T) {
	for want, source := range map[string]string{
		"Heal has no description":                        "//knight:func players\nfunc Heal() {}",
		"no //knight:arg function returns medics.Amount": "// Heal heals.\n//knight:func players\nfunc Heal(amount Amount) {}",
		"names amont, which is not a parameter":          "// Heal heals.\n//knight:func players\n//knight:default amont=1\nfunc Heal() {}",
		"package medics needs bind.argHidden: export it": "// Heal heals.\n//knight:func players\nfunc Heal(amount int8) {}",
		"needs rule=refuse":                              "// OnX runs.\n//knight:event players\nfunc OnX() *event.List[func() bool] {}",
	} {
		_, err := generate(moduleWith(t, source))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestANewFolderJoinsTheAPI(t *testing.T) {
	root := moduleWith(t, `import "knight/scripting/internal/api/bind"
// Heal heals.
//knight:func first_aid
func Heal(amount bind.Count) {}`)
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		apiDir + "/packages_gen.go":              `_ "knight/scripting/internal/api/game/medics"`,
		apiDir + "/game/medics/first_aid_gen.go": `p0 := bind.ArgCount(s.Arg(c, name, 0, "amount"))`,
		typingsFile:                              "declare function Heal(amount: number): void;",
		referenceDir + "/first_aid.md":           "### Heal",
	} {
		if got := string(files[filepath.Join(root, name)]); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s:\n%s", name, want, got)
		}
	}
}

// moduleWith returns the root of a small API whose package medics has the given source.
func moduleWith(t *testing.T, source string) string {
	root := t.TempDir()
	for name, text := range map[string]string{
		preludeFile:                       "",
		webFile:                           "",
		apiDir + "/game/medics/medics.go": "package medics\n" + source,
		apiDir + "/bind/convert.go": `package bind
//knight:arg number
func ArgCount(a vm.Arg) Count
//knight:arg number
func argHidden(a vm.Arg) int8`,
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}
