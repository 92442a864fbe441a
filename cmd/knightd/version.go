package main

import (
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
)

// version is set by the linker, in packaging/build and the Dockerfile.
var version string

var versionCommand = command{
	name: "version", summary: "Print the version.",
	setup: func(*flag.FlagSet) action {
		return func(_ string, out io.Writer) error {
			_, err := fmt.Fprintf(out, "knightd %s (%s, %s/%s)\n", release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		}
	},
}

// release falls back on what Go notes of a git checkout: its tag, or its commit.
func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
