package config

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestScriptsAsPeopleListThem(t *testing.T) {
	for _, value := range []string{
		`["scripts/admin", "scripts/new.ts"]`,
		`["scripts\admin", 'scripts\new.ts']`,
		"[\r\n  \"scripts\\\\admin/\", # tools\r\n  \"scripts\\new.ts\",\r\n]",
		`"scripts/admin, scripts\new.ts"`,
	} {
		c, err := load(t, "[server]\nscripts = "+value+"\n", Sources{})
		dir := c.ScriptsFolder()
		if want := []string{filepath.Join(dir, "admin"), filepath.Join(dir, "new.ts")}; err != nil || !slices.Equal(c.Server.Scripts, want) {
			t.Errorf("%s gives %q, %v; want %q", value, c.Server.Scripts, err, want)
		}
	}
	for value, want := range map[string]string{
		`["a/Admin.js", "b/admin/main.ts"]`: "both have the name admin",
		`["gamemode"]`:                      "which is taken",
	} {
		if _, err := load(t, "[server]\nscripts = "+value+"\n", Sources{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", value, err, want)
		}
	}
}
