// Gen rewrites config.toml and the tables of docs/reference/details/settings.md under the
// folder that it is given.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"knight/internal/config"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen ROOT")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(root string) error {
	manual := filepath.Join(root, "docs", "reference", "details", "settings.md")
	page, err := os.ReadFile(manual)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(manual, []byte(config.Reference(string(page))), 0o644),
		os.WriteFile(filepath.Join(root, "config.toml"), []byte(config.Sample()), 0o644),
	)
}
