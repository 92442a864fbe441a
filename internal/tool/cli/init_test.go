package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"knight/internal/config"
)

func TestInitFromAnOldServer(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../movein/testdata/samp")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	var out strings.Builder
	if err := (Program{}).run([]string{"init", "-from", "server.cfg"}, &out); err != nil || !strings.Contains(out.String(), "Not carried over") {
		t.Fatalf("%v\n%s", err, &out)
	}
	cfg, err := config.Load(config.Sources{})
	if err != nil || cfg.Server.Port != 7788 || cfg.Rcon.Password != "007" || cfg.Browser.Announce || cfg.Admin.Listen != "127.0.0.1:7780" {
		t.Errorf("%v\n%+v", err, cfg)
	}
	// The filterscripts have become scripts that load.
	out.Reset()
	if err := (Program{}).run([]string{"check"}, &out); err != nil || !strings.Contains(out.String(), "script=admin") || !strings.Contains(out.String(), "script=maps") {
		t.Errorf("%v\n%s", err, &out)
	}
	if info, err := os.Stat("config.toml"); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("others can read the RCON password: %v, %v", info, err)
	}
	bans := filepath.Join(cfg.Server.DataDir, "bans.json")
	if text, _ := os.ReadFile(bans); !strings.Contains(string(text), `"198.51.100.*"`) {
		t.Errorf("the bans are %s", text)
	}

	// A ban list alone is enough to stop it.
	if err := os.CopyFS("other/data", os.DirFS(cfg.Server.DataDir)); err != nil {
		t.Fatal(err)
	}
	for dir, clash := range map[string]string{".": "config.toml", "other": "data/bans.json"} {
		if err := (Program{}).run([]string{"init", dir, "-from", "server.cfg"}, &out); err == nil || !strings.Contains(err.Error(), clash) {
			t.Errorf("%s: got %v", dir, err)
		}
	}
	if made, _ := os.ReadDir("other"); len(made) != 1 {
		t.Errorf("a refusal left %v", made)
	}
}
