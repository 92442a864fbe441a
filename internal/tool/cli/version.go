package cli

import (
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
)

var versionCommand = command{
	name: "version", summary: "Print the version.",
	setup: func(_ *flag.FlagSet, p *program) action {
		return func(_ string, out io.Writer) error {
			_, err := fmt.Fprintf(out, "knightd %s (%s, %s/%s)\n", release(p.Version), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		}
	},
}

// release falls back on what Go notes of a git checkout: its tag, or its commit.
func release(version string) string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
