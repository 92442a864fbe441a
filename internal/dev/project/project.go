// Package project runs knightd test and knightd check on a gamemode's folder, in the test's own process.
package project

import (
	"bytes"
	"path/filepath"
	"testing"

	"knight/internal/config"
	"knight/internal/dev/testfile"
	"knight/internal/server"
	"knight/internal/tool/check"
	"knight/scripting/testrunner"
)

// TestImport is the first line of a gamemode's test file.
const TestImport = "import { test, expect } from \"knight:test\";\n"

// Settings keep a busy machine from setting off the watchdog.
var Settings = testrunner.Settings{Flags: map[string]string{"script.timeout": "5s"}}

// Enter makes a project with script as its main.js, and makes it the working directory.
func Enter(t testing.TB, script string) string {
	dir := testfile.Folder(t, map[string]string{"config.toml": "[server]\ngamemode = \"main.js\"\n", "main.js": script})
	t.Chdir(dir)
	return dir
}

// Test runs a gamemode's tests, and returns what the runner printed.
func Test(t testing.TB, o testrunner.Options) (string, error) {
	var out bytes.Buffer
	o.Output = &out
	if o.Settings.Flags == nil {
		o.Settings = Settings
	}
	err := testrunner.Run(t.Context(), o)
	return out.String(), err
}

// Check checks the project in dir, and returns what the check printed.
func Check(t testing.TB, dir string) (string, error) {
	t.Helper()
	cfg, err := config.Load(config.Sources{File: filepath.Join(dir, "config.toml"), Flags: Settings.Flags})
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	err = check.Run(cfg, server.Addons{}, &out)
	return out.String(), err
}
