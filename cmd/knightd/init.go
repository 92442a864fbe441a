package main

import (
	"flag"
	"fmt"
	"io"
	"path/filepath"

	"knight/internal/scaffold"
)

var initCommand = command{
	name: "init", operand: "DIR",
	summary: "Write a new project into DIR. No file is overwritten.",
	setup: func(flags *flag.FlagSet) action {
		typeScript := flags.Bool("ts", false, "write the gamemode in TypeScript")
		typesOnly := flags.Bool("types", false, "only refresh "+scaffold.TypingsFile+", as after an upgrade")
		return func(dir string, out io.Writer) error {
			switch {
			case *typesOnly:
				return refreshTypings(dir, out)
			case *typeScript:
				return createProject(dir, scaffold.TypeScript, out)
			}
			return createProject(dir, scaffold.JavaScript, out)
		}
	},
}

func refreshTypings(dir string, out io.Writer) error {
	if err := scaffold.RefreshTypings(dir); err != nil {
		return err
	}
	fmt.Fprintln(out, "wrote", filepath.Join(dir, scaffold.TypingsFile))
	return nil
}

func createProject(dir string, language scaffold.Language, out io.Writer) error {
	names, err := scaffold.Create(dir, language)
	if err != nil {
		return err
	}
	for _, name := range names {
		fmt.Fprintln(out, "wrote", filepath.Join(dir, name))
	}
	fmt.Fprintf(out, "\nIn %s, knightd runs the server and knightd test runs the tests.\n", dir)
	return nil
}
