package scripting

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"knight/internal/config"
	"knight/internal/operator/console"
	"knight/internal/text/suggest"
)

// registerScriptCommands adds the console commands for the scripts beside the gamemode.
func (h *Host) registerScriptCommands() {
	for _, command := range []console.Command{
		{Name: "scripts", Help: "Lists the scripts, in the order in which they hear events.", Run: h.listScripts},
		{
			Name: "loadfs", Args: "SCRIPT", Help: "Loads a script of server.scripts or of the folder scripts, beside the gamemode.",
			Run: h.loadScript, Complete: console.First(func() []string { return namesOf(h.available()) }),
		},
		{
			Name: "reloadfs", Args: "SCRIPT", Help: "Reloads a script from its files, as a save does.",
			Run: h.reloadScript, Complete: console.First(h.loadedNames),
		},
		{
			Name: "unloadfs", Args: "SCRIPT", Help: "Stops a script, and removes its state and all that it has made.",
			Run: h.unloadScript, Complete: console.First(h.loadedNames),
		},
	} {
		h.parts.Operator.Console.Register(command)
	}
}

func (h *Host) listScripts(caller console.Caller, _ string) error {
	for _, each := range append(slices.Clone(h.beside), h) {
		name, status := each.slot.Name, "running"
		if each == h {
			name = "gamemode"
		}
		switch {
		case each.script == nil && each.failure != nil:
			status = "not running: " + each.failure.Error
		case each.script == nil || each.slot.Loading():
			status = "loading"
		case each.failure != nil:
			status = "running an earlier version: " + each.failure.Error
		}
		caller.Printf("%-16s %-28s %s", name, filepath.ToSlash(each.path), status)
	}
	return nil
}

func (h *Host) loadedNames() (names []string) {
	for _, each := range h.beside {
		names = append(names, each.slot.Name)
	}
	return names
}

func namesOf(paths []string) (names []string) {
	for _, path := range paths {
		names = append(names, config.ScriptName(path))
	}
	return names
}

// available returns the paths that loadfs may load. It takes no other, because
// admins in the game can give the command.
func (h *Host) available() []string {
	paths, folder := slices.Clone(h.world.Config.Server.Scripts), h.world.Config.ScriptsFolder()
	// Without the folder, only the listed scripts are available.
	var entries []fs.DirEntry
	if h.scriptFiles == nil {
		entries, _ = os.ReadDir(folder)
	} else {
		entries, _ = fs.ReadDir(h.scriptFiles, filepath.ToSlash(folder))
	}
	for _, entry := range entries {
		file := strings.ToLower(entry.Name())
		name := config.ScriptName(file)
		isCode := name != file && !strings.HasSuffix(name, ".test") && !strings.HasSuffix(name, ".d")
		if (isCode || !entry.Type().IsRegular()) && file[0] != '.' && name != "node_modules" && name != "gamemode" && h.listedAt(name) < 0 {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// typedName takes a script's name or its path, with either kind of slash.
func typedName(text string) string { return config.ScriptName(strings.ReplaceAll(text, `\`, "/")) }

// loaded finds the script that a command names.
func (h *Host) loaded(args string) (*Host, error) {
	if args == "" {
		return nil, console.ErrUsage
	}
	name := typedName(args)
	if found := h.Script(name); found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("no script %q is loaded%s", name, suggest.Hint(name, h.loadedNames()))
}

func (h *Host) loadScript(caller console.Caller, args string) error {
	if args == "" {
		return console.ErrUsage
	}
	name, all := typedName(args), h.available()
	paths := slices.DeleteFunc(slices.Clone(all), func(path string) bool { return config.ScriptName(path) != name })
	switch known := h.Script(name); {
	case known != nil && known.script == nil && known.pending == noRequest:
		return h.reloadScript(caller, args) // its last load failed
	case known != nil:
		return fmt.Errorf("%s is loaded already; reloadfs reloads it", name)
	case len(paths) == 0:
		return fmt.Errorf("there is no script %q in server.scripts or in the folder %s%s", name, h.world.Config.ScriptsFolder(), suggest.Hint(name, namesOf(all)))
	case len(paths) > 1:
		return fmt.Errorf("%s and %s both have the name %s; rename or remove one", paths[0], paths[1], name)
	case len(h.beside) >= config.MaxScripts:
		return fmt.Errorf("%d scripts are loaded, which is the limit", len(h.beside))
	case h.pending == stopRequest:
		return errors.New("the server is stopping")
	}
	finish := caller.Later()
	h.Beside(h.scriptFiles, paths[0]).Start(func(err error) {
		if err != nil {
			caller.Printf("%s did not load: %s", name, h.world.Secrets.Hide(err.Error()))
		} else {
			caller.Printf("Loaded %s.", name)
		}
		finish(err == nil)
	})
	return nil
}

func (h *Host) reloadScript(caller console.Caller, args string) error {
	target, err := h.loaded(args)
	if err != nil {
		return err
	}
	caller.Printf("Reloading %s. The log will say how it went.", target.slot.Name)
	target.Reload()
	return nil
}

func (h *Host) unloadScript(caller console.Caller, args string) error {
	target, err := h.loaded(args)
	if err != nil {
		return err
	}
	finish := caller.Later()
	// Later, because a handler of the script itself may be running.
	h.world.Background.After(0, func() {
		target.Unload(func() {
			caller.Printf("Unloaded %s.", target.slot.Name)
			finish(true)
		})
	})
	return nil
}
