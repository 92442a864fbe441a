// Package scaffold writes a new gamemode project.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"knight/gamemodes"
	"knight/internal/config"
	"knight/internal/machine/disk"
	"knight/internal/text/textfile"
)

// TypingsFile is where a project has the declarations of the script API.
const TypingsFile = "knight.d.ts"

const settingsFile = "config.toml"

// gamemodeDir is the folder that the sample settings name.
const gamemodeDir = "gamemodes/default/"

// generatedMark is in the first line of the declarations. A file without it is the author's own.
const generatedMark = "// Code generated "

// projectSettings are where a new project differs from the defaults.
var projectSettings = map[string]string{"admin.listen": "127.0.0.1:7780"}

//go:embed template
var templates embed.FS

// Language is the language of a project's scripts.
type Language string

// The languages, by their file extensions.
const (
	JavaScript Language = "js"
	TypeScript Language = "ts"
)

type file struct{ name, text string }

func project(language Language) ([]file, error) {
	ext := string(language)
	files := []file{{settingsFile, config.Fill(config.Sample(), projectSettings)}, {TypingsFile, gamemodes.Typings()}}
	for _, f := range []struct{ name, template string }{
		{gamemodeDir + "main." + ext, "main." + ext},
		{gamemodeDir + "main.test." + ext, "tests.js"},
		{ext + "config.json", ext + "config.json"},
		{".gitignore", "gitignore"},
	} {
		text, err := templates.ReadFile("template/" + f.template)
		if err != nil {
			return nil, err
		}
		files = append(files, file{f.name, string(text)})
	}
	return files, nil
}

// Create writes a project into dir, which it makes if need be, and returns the
// names of the files. It writes all of them or none, and overwrites nothing.
func Create(dir string, language Language, extras Extras) ([]string, error) {
	files, err := project(language)
	if err != nil {
		return nil, err
	}
	if extras.ModMessages != "" {
		files, err = withMod(files, language, extras.ModMessages)
		if err != nil {
			return nil, err
		}
	}
	files = extras.addTo(files, language)
	var names, clashes []string
	for _, f := range files {
		names = append(names, f.name)
		if _, err := os.Lstat(filepath.Join(dir, f.name)); err == nil {
			clashes = append(clashes, f.name)
		}
	}
	// If there is a misnamed settings file, a new one would hide that the server ignores it.
	if twin := filepath.Base(textfile.Misnamed(filepath.Join(dir, settingsFile))); clashes == nil && strings.HasPrefix(strings.ToLower(twin), settingsFile) {
		clashes = append(clashes, twin)
	}
	if clashes != nil {
		return nil, fmt.Errorf("nothing was written, since %s already has %s; choose another folder, or refresh the declarations alone with -types",
			dir, strings.Join(clashes, ", "))
	}
	var made createdPaths
	for _, f := range files {
		if err := made.write(filepath.Join(dir, f.name), f.text, extras.modeOf(f)); err != nil {
			return nil, errors.Join(fmt.Errorf("nothing was written: %w", err), made.undo())
		}
	}
	return names, nil
}

// RefreshTypings writes the declarations into a folder that exists, in place of
// older ones. added is as [Extras.Typings].
func RefreshTypings(dir, added string) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s; without -types, init makes a new project", dir)
	}
	path := filepath.Join(dir, TypingsFile)
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(old) > 0 && !strings.Contains(strings.SplitN(string(old), "\n", 2)[0], generatedMark) {
		return fmt.Errorf("%s was not written by knightd, so it is left alone; rename it and try again", path)
	}
	return disk.Replace(path, []byte(gamemodes.Typings()+added), 0o666)
}
