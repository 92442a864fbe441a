package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"knight/internal/config"
	"knight/internal/modchan/schema/gen"
	"knight/internal/parts"
	"knight/internal/tool/check"
	"knight/internal/tool/scaffold"
)

// sampleMessages returns what knightd gen writes in Lua for the gamemode of init -mod.
// It loads that gamemode elsewhere, since a project is written whole or not at all.
func sampleMessages(p *program) (text string, err error) {
	dir, err := os.MkdirTemp("", "knight-init-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	cfg := config.Default()
	cfg.Server.Gamemode = filepath.Join(dir, "main.js")
	if err := os.WriteFile(cfg.Server.Gamemode, []byte(scaffold.ModGamemode), 0o666); err != nil {
		return "", err
	}
	lua := gen.Languages[slices.IndexFunc(gen.Languages, func(l gen.Language) bool { return l.Name == "lua" })]
	err = check.Load(cfg, p.addons, io.Discard, func(loaded parts.Parts) { text = string(lua.Generate(loaded.Mods.Messages.Current())) })
	return text, err
}
