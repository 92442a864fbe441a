package tools

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"knight/internal/dev/docsample"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
)

// pageReader does what a page says, with the real commands.
type pageReader struct {
	t      *testing.T
	dir    string
	server *knightd.Child
}

// followPage writes a page's files, and types the lines of its console blocks
// that start with "$ ". Their other lines must be printed, in that order, by
// the command above them or else by the server; "..." stands for any text.
func followPage(t *testing.T, page docsample.Page) {
	r := pageReader{t: t, dir: t.TempDir()}
	for _, b := range page.Blocks {
		switch {
		case b.File != "":
			r.write(b)
		case b.IsScript():
			t.Errorf("line %d: the script needs file=PATH or append=PATH", b.Line)
		case b.Language == "console":
			steps := strings.Split("\n"+b.Text, "\n$ ")
			if strings.TrimSpace(steps[0]) != "" {
				r.server.Await(outputPattern(steps[0]))
			}
			for _, step := range steps[1:] {
				line, output, _ := strings.Cut(step, "\n")
				r.run(strings.Fields(line), output)
			}
		}
	}
}

func outputPattern(output string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(output)) {
		loose := strings.NewReplacer(`\.\.\.`, `.*`, `/`, `[/\\]`) // Windows prints its own separator
		lines = append(lines, `^ *`+loose.Replace(regexp.QuoteMeta(strings.TrimSpace(line)))+`$`)
	}
	return `(?m)` + strings.Join(lines, `(?s:.*)`)
}

func (r *pageReader) write(b docsample.Block) {
	path, text := filepath.Join(r.dir, b.File), []byte(b.Text)
	if b.Append {
		old, err := os.ReadFile(path)
		harness.Must(r.t, err)
		text = append(old, text...)
	}
	harness.Must(r.t, os.WriteFile(path, text, 0o600))
}

func (r *pageReader) run(words []string, output string) {
	var p *knightd.Child
	switch name, args := words[0], words[1:]; {
	case name == "cd":
		r.dir = filepath.Join(r.dir, args[0])
		return
	case name == "knightd" && len(args) == 0:
		r.server = knightd.Serve(r.t, r.dir)
		r.server.Await(outputPattern(output))
		return
	case name == "knight-client":
		// On a busy machine a reply may take longer than the page waits, so the bot stays.
		knightd.Bot(r.t, r.server.Port(), strings.Join(args, " ")+" -wait 1m").Await(outputPattern(output))
		return
	default:
		p = knightd.Exec(r.t, knightd.Command(knightd.Path(r.t, name), r.dir, args...))
	}
	p.Await(outputPattern(output))
	if strings.Contains(output, "FAIL") {
		p.ExpectExit(1)
	} else {
		p.ExpectExit(0)
	}
}
