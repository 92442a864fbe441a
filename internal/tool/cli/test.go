package cli

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"knight/scripting/testrunner"
)

var testCommand = command{
	name:    "test",
	operand: "[PATH]",
	summary: "Run the *.test.js and *.test.ts files of a gamemode, with bots, in virtual time.",
	setup: func(flags *flag.FlagSet, p *program) action {
		o := testrunner.Options{Addons: p.Addons}
		sources := settingFlags(flags)
		flags.Func("run", "run only the tests whose name matches `REGEXP`", func(text string) (err error) {
			o.Only, err = regexp.Compile(text)
			return err
		})
		flags.BoolVar(&o.Watch, "watch", false, "run again whenever a test or the gamemode is saved")
		flags.StringVar(&o.JUnit, "junit", "", "also write the results as JUnit XML to `FILE`")
		flags.Uint64Var(&o.Seed, "seed", 1, "the `NUMBER` that decides all that is random")
		return func(path string, out io.Writer) error {
			o.Path, o.Settings, o.Output = path, testrunner.Settings(*sources), out
			ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			err := testrunner.Run(ctx, o)
			if errors.Is(err, testrunner.ErrFailed) {
				return errReported
			}
			return err
		}
	},
}
