package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// MaxScripts is how many scripts can run beside the gamemode.
	MaxScripts = 32
	// scriptsFolder lies beside the settings file.
	scriptsFolder = "scripts"
)

var scriptsKind = &kind{"a list of paths", parseScripts}

func parseScripts(text string) (any, error) {
	var paths []string
	for item := range strings.SplitSeq(text, ",") {
		parsed, err := parsePath(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		path := parsed.(string)
		if path == "" {
			continue
		}
		name := ScriptName(path)
		if name == "gamemode" {
			return nil, fmt.Errorf("%s would have the name gamemode, which is taken; rename it", path)
		}
		if i := slices.IndexFunc(paths, func(other string) bool { return ScriptName(other) == name }); i >= 0 {
			return nil, fmt.Errorf("%s and %s both have the name %s; rename or remove one", paths[i], path, name)
		}
		paths = append(paths, path)
	}
	if len(paths) > MaxScripts {
		return nil, fmt.Errorf("there are %d scripts, and the limit is %d", len(paths), MaxScripts)
	}
	return paths, nil
}

// ScriptName returns the name of the script at path, in lower case. That is "admin"
// for scripts/admin, scripts/admin.ts and scripts/admin/main.ts.
func ScriptName(path string) string {
	name := strings.ToLower(filepath.Base(path))
	if folder := filepath.Dir(path); folder != "." && (name == "main.js" || name == "main.ts") {
		return strings.ToLower(filepath.Base(folder))
	}
	if ext := filepath.Ext(name); ext == ".js" || ext == ".ts" {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// ScriptsFolder is where the console command loadfs looks for a script.
func (c *Config) ScriptsFolder() string { return filepath.Join(filepath.Dir(c.File), scriptsFolder) }
