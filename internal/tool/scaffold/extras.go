package scaffold

import (
	"os"
	"path/filepath"

	"knight/internal/config"
	"knight/internal/operator/ban"
)

const emptyScript = "// Port the filterscript of this name here. Knight runs it beside the gamemode.\nexport {};\n"

// Extras are what a new project has beyond the usual files.
type Extras struct {
	// Settings has values by names such as "server.port".
	Settings map[string]string
	// Bans is the text of the ban file, if there is to be one.
	Bans string
	// Scripts are folders that each get an empty script.
	Scripts []string
	// Typings declares the functions that a Go program adds.
	Typings string
	// ModMessages, if set, makes it a project with a mod. It is the generated Lua for [ModGamemode].
	ModMessages string
}

func (e Extras) addTo(files []file, language Language) []file {
	for i, f := range files {
		switch f.name {
		case settingsFile:
			files[i].text = config.Fill(f.text, e.Settings)
		case TypingsFile:
			files[i].text += e.Typings
		}
	}
	for _, folder := range e.Scripts {
		files = append(files, file{folder + "/main." + string(language), emptyScript})
	}
	if e.Bans != "" {
		files = append(files, file{filepath.ToSlash(ban.Path(config.Default().Server.DataDir)), e.Bans})
	}
	return files
}

// modeOf hides the old server's passwords from the machine's other users.
func (e Extras) modeOf(f file) os.FileMode {
	if f.name == "config.toml" && e.Settings["server.password"]+e.Settings["rcon.password"] != "" {
		return 0o600
	}
	return 0o666
}
