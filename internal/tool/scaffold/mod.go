package scaffold

import (
	_ "embed" // for the templates
	"io/fs"

	"knight/mods/moonloader"
)

// ModScript is the mod of a new project. Its folder is laid out as the game's folder moonloader.
const ModScript = "mod/wallet.lua"

var (
	// ModGamemode is the gamemode that goes with the mod. It is both JavaScript and TypeScript.
	//
	//go:embed template/mod/main.js
	ModGamemode string
	//go:embed template/mod/tests.js
	modTests string
	//go:embed template/mod/wallet.lua
	modScript string
	//go:embed template/mod/luarc.json
	luaEditorSettings string
)

// withMod replaces a project's gamemode and its test, and adds the mod with its libraries.
func withMod(files []file, language Language, messages string) ([]file, error) {
	for i, f := range files {
		switch f.name {
		case gamemodeDir + "main." + string(language):
			files[i].text = ModGamemode
		case gamemodeDir + "main.test." + string(language):
			files[i].text = modTests
		}
	}
	files = append(files, file{".luarc.json", luaEditorSettings}, file{ModScript, modScript}, file{"mod/lib/wallet/messages.lua", messages})
	paths, err := fs.Glob(moonloader.Files, "knight/*.lua")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		text, err := moonloader.Files.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file{"mod/lib/" + path, string(text)})
	}
	return files, nil
}
