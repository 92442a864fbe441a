package scaffold

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	var made createdPaths
	if err := made.write(filepath.Join(dir, name), text, 0o666); err != nil {
		t.Fatal(err)
	}
}

// contents has every file and folder under dir.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		all[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestAClashChangesNothing(t *testing.T) {
	// The last two are met only after some files have been written.
	for _, name := range []string{"config.toml", ".gitignore", "gamemodes/default/main.ts", "tsconfig.json/x", "gamemodes", "gamemodes/default"} {
		dir := t.TempDir()
		put(t, dir, name, "mine")
		before := contents(t, dir)
		_, err := Create(dir, TypeScript, Extras{})
		if cause := filepath.Base(strings.TrimSuffix(name, "/x")); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got the error %v", name, err)
		}
		if !maps.Equal(contents(t, dir), before) {
			t.Errorf("%s: the folder changed", name)
		}
	}
}

func TestRefreshTouchesOnlyGeneratedTypings(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "project")
	if RefreshTypings(dir, "") == nil {
		t.Error("a folder that does not exist was refreshed")
	}
	if _, err := Create(dir, JavaScript, Extras{}); err != nil {
		t.Fatal(err)
	}
	fresh := contents(t, dir)
	for _, want := range []string{"declare function RPCPack", `declare module "knight:test"`} {
		if !strings.Contains(fresh[TypingsFile], want) {
			t.Errorf("the declarations lack %s", want)
		}
	}
	refresh := func(old string) error {
		if err := os.WriteFile(filepath.Join(dir, TypingsFile), []byte(old), 0o666); err != nil {
			t.Fatal(err)
		}
		return RefreshTypings(dir, "")
	}
	if err := refresh(fresh[TypingsFile][:200]); err != nil || !maps.Equal(contents(t, dir), fresh) {
		t.Errorf("older declarations were not replaced: %v", err)
	}
	if err := refresh("mine"); err == nil || contents(t, dir)[TypingsFile] != "mine" {
		t.Errorf("the author's file was not spared: %v", err)
	}
}
