package tools

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"knight/internal/dev/docsample"
	"knight/internal/dev/harness"
)

var (
	codePattern    = regexp.MustCompile("(?ms)^```.*?^```")
	linkPattern    = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	headingPattern = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors   = regexp.MustCompile(`[^\pL\pN _-]`)
)

func proseOf(repository fs.FS, file string) string {
	text, _ := fs.ReadFile(repository, file) // a folder has none
	return codePattern.ReplaceAllString(string(text), "")
}

// anchorsOf spells a page's headings as GitHub does.
func anchorsOf(prose string) (anchors []string) {
	for _, m := range headingPattern.FindAllStringSubmatch(prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return anchors
}

func TestDocLinks(t *testing.T) {
	t.Parallel()
	repository := os.DirFS("../..")
	pages, err := docsample.Pages(repository)
	harness.Must(t, err)
	links := 0
	for _, page := range pages {
		for _, m := range linkPattern.FindAllStringSubmatch(proseOf(repository, page.Path), -1) {
			links++
			target := page.Path
			file, anchor, _ := strings.Cut(m[1], "#")
			if file != "" {
				target = path.Join(path.Dir(page.Path), file)
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which is not there", page.Path, m[1])
			} else if anchor != "" && !slices.Contains(anchorsOf(proseOf(repository, target)), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", page.Path, m[1])
			}
		}
	}
	if links < len(pages) {
		t.Errorf("only %d links were found", links)
	}
}
