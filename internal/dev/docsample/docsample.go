// Package docsample finds the code blocks of the manual, so that they can be
// run and type-checked. Words after a block's language say what it is:
//
//	fragment       it cannot run, and is left alone
//	file=PATH      it is that file of the project which the page builds
//	append=PATH    it is added to the end of that file
package docsample

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Page is one Markdown file.
type Page struct {
	Path   string
	Blocks []Block
}

// Block is a fenced block that is no fragment.
type Block struct {
	// Line is that of its opening fence, and Section that of the heading above it.
	Line, Section  int
	Language, Text string
	// File is set by file= or append=.
	File   string
	Append bool
}

// IsScript reports whether the block is JavaScript or TypeScript.
func (b Block) IsScript() bool { return b.Language == "js" || b.Language == "ts" }

// IsTest reports whether it is for knightd test.
func (b Block) IsTest() bool { return b.IsScript() && strings.Contains(b.Text, `"knight:test"`) }

// Pages reads README.md and all below docs.
func Pages(repository fs.FS) ([]Page, error) {
	paths := []string{"README.md"}
	err := fs.WalkDir(repository, "docs", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var pages []Page
	for _, path := range paths {
		text, err := fs.ReadFile(repository, path)
		if err != nil {
			return nil, err
		}
		blocks, err := parse(string(text))
		if err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
		if strings.HasPrefix(path, "docs/reference/") {
			// There, TypeScript blocks are signatures.
			blocks = slices.DeleteFunc(blocks, func(b Block) bool { return b.Language == "ts" })
		}
		pages = append(pages, Page{path, blocks})
	}
	return pages, nil
}

func parse(markdown string) ([]Block, error) {
	var blocks []Block
	lines := strings.Split(strings.ReplaceAll(markdown, "\r\n", "\n"), "\n")
	for i, section := 0, 0; i < len(lines); i++ {
		if strings.HasPrefix(lines[i], "#") {
			section = i + 1
		}
		info, opens := strings.CutPrefix(strings.TrimSpace(lines[i]), "```")
		if !opens {
			continue
		}
		length := slices.IndexFunc(lines[i+1:], func(line string) bool { return strings.TrimSpace(line) == "```" })
		if length < 0 {
			return nil, fmt.Errorf("%d: the block has no end", i+1)
		}
		b := Block{Line: i + 1, Section: section, Text: strings.Join(lines[i+1:i+1+length], "\n") + "\n"}
		fragment, err := b.describe(info)
		if err != nil {
			return nil, fmt.Errorf("%d: %w", b.Line, err)
		}
		if !fragment {
			blocks = append(blocks, b)
		}
		i += length + 1
	}
	return blocks, nil
}

// describe reads what follows the opening fence.
func (b *Block) describe(info string) (fragment bool, err error) {
	language, markers, _ := strings.Cut(strings.TrimSpace(info), " ")
	b.Language = language
	if language == "javascript" || language == "typescript" {
		return false, fmt.Errorf("write js or ts for %s, or the sample goes unchecked", language)
	}
	for marker := range strings.FieldsSeq(markers) {
		switch name, path, _ := strings.Cut(marker, "="); {
		case marker == "fragment":
			fragment = true
		case (name == "file" || name == "append") && fs.ValidPath(path):
			b.File, b.Append = path, name == "append"
		default:
			return false, fmt.Errorf("unknown marker %q; there are fragment, file=PATH and append=PATH", marker)
		}
	}
	return fragment, nil
}
