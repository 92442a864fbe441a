package cli

import (
	"flag"
	"io"

	"knight/internal/config"
	"knight/internal/tool/check"
)

var checkCommand = command{
	name:    "check",
	summary: "Load the settings and the gamemode with no network, and list its RPC handlers.",
	setup: func(flags *flag.FlagSet, p *program) action {
		sources := settingFlags(flags)
		return func(_ string, out io.Writer) error {
			cfg, err := config.Load(*sources)
			if err != nil {
				return err
			}
			return check.Run(cfg, p.addons, out)
		}
	},
}
