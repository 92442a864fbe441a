package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"knight/internal/config"
	"knight/internal/modchan/schema"
	"knight/internal/modchan/schema/gen"
	"knight/internal/parts"
	"knight/internal/server"
	"knight/internal/tool/check"
)

var genCommand = command{
	name:    "gen",
	summary: "Write a mod's side of the gamemode's typed messages.",
	setup: func(flags *flag.FlagSet, p *program) action {
		sources := settingFlags(flags)
		var names []string
		for _, language := range gen.Languages {
			names = append(names, language.Name)
		}
		choices := strings.Join(names, ", ")
		lang := flags.String("lang", "", "the `LANGUAGE`: one of "+choices)
		dir := flags.String("out", ".", "the `FOLDER` to write to")
		return func(_ string, out io.Writer) error {
			i := slices.Index(names, *lang)
			if i < 0 {
				return fmt.Errorf("-lang must be one of %s, not %q", choices, *lang)
			}
			cfg, err := config.Load(*sources)
			if err != nil {
				return err
			}
			return generate(cfg, p.addons, gen.Languages[i], *dir, out)
		}
	},
}

func generate(cfg config.Config, addons server.Addons, language gen.Language, dir string, out io.Writer) error {
	var messages []*schema.Message
	if err := check.Load(cfg, addons, out, func(p parts.Parts) { messages = p.Mods.Messages.Current() }); err != nil {
		return err
	}
	if len(messages) == 0 {
		return errors.New("the gamemode does not call DefineRPC as it loads, so there is nothing to write")
	}
	path := filepath.Join(dir, language.File)
	if old, err := os.ReadFile(path); err == nil && !gen.IsOutput(old) {
		return fmt.Errorf("%s was not written by knightd gen; move it, or choose another -out", path)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(path, language.Generate(messages), 0o666); err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s:\n", path)
	for _, m := range messages {
		fmt.Fprintf(out, "  %d %s, version %d\n", m.ID, m.Name, m.Version)
	}
	return nil
}
