// Extract writes the scripts of the manual into a folder, for tsc. Run it from
// the repository's root.
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"knight/internal/dev/docsample"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: extract DIR")
	}
	pages, err := docsample.Pages(os.DirFS("."))
	if err != nil {
		log.Fatal(err)
	}
	for _, page := range pages {
		for _, b := range page.Blocks {
			if !b.IsScript() {
				continue
			}
			// Each is named for its line, and padded so that tsc's line numbers are the page's.
			dir := filepath.Join(os.Args[1], page.Path, filepath.Dir(cmp.Or(b.File, ".")))
			write(filepath.Join(dir, fmt.Sprint(b.Line, ".", b.Language)), strings.Repeat("\n", b.Line)+b.Text)
			if b.File != "" && !b.Append {
				// For the samples that import it.
				write(filepath.Join(dir, filepath.Base(b.File)), b.Text)
			}
		}
	}
}

func write(path, text string) {
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = os.WriteFile(path, []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
