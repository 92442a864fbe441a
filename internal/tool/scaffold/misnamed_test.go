package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoProjectHidesAMisnamedSettingsFile(t *testing.T) {
	for name, refused := range map[string]bool{"config.toml.txt": true, "config.toml.bak": false, "config.txt": false} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), []byte("server.password = 'mine'"), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Create(dir, JavaScript, Extras{}); (err != nil) != refused || refused && !strings.Contains(err.Error(), name) {
			t.Errorf("beside %s: %v", name, err)
		}
	}
}
