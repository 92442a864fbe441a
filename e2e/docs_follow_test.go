package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"knight/internal/dev/docsample"
	"knight/internal/dev/harness"
)

// docsReader does what a page says, with the real commands.
type docsReader struct {
	t        *testing.T
	commands wireCommands
	dir      string
	server   *wireProcess
}

// docsFollow writes a page's files, and types the lines of its console blocks
// that start with "$ ". Their other lines must be printed, in that order, by
// the command above them or else by the server; "..." stands for any text.
func docsFollow(t *testing.T, page docsample.Page) {
	r := docsReader{t: t, commands: wireBuild(t), dir: t.TempDir()}
	for _, b := range page.Blocks {
		switch {
		case b.File != "":
			r.write(b)
		case b.IsScript():
			t.Errorf("line %d: the script needs file=PATH or append=PATH", b.Line)
		case b.Language == "console":
			steps := strings.Split("\n"+b.Text, "\n$ ")
			if strings.TrimSpace(steps[0]) != "" {
				r.server.await(docsPattern(steps[0]))
			}
			for _, step := range steps[1:] {
				line, output, _ := strings.Cut(step, "\n")
				r.run(strings.Fields(line), output)
			}
		}
	}
}

func docsPattern(output string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(output)) {
		loose := strings.NewReplacer(`\.\.\.`, `.*`, `/`, `[/\\]`) // Windows prints its own separator
		lines = append(lines, `^ *`+loose.Replace(regexp.QuoteMeta(strings.TrimSpace(line)))+`$`)
	}
	return `(?m)` + strings.Join(lines, `(?s:.*)`)
}

func (r *docsReader) write(b docsample.Block) {
	path, text := filepath.Join(r.dir, b.File), []byte(b.Text)
	if b.Append {
		old, err := os.ReadFile(path)
		harness.Must(r.t, err)
		text = append(old, text...)
	}
	harness.Must(r.t, os.WriteFile(path, text, 0o600))
}

func (r *docsReader) run(words []string, output string) {
	var p *wireProcess
	switch name, args := words[0], words[1:]; {
	case name == "cd":
		r.dir = filepath.Join(r.dir, args[0])
		return
	case name == "knightd" && len(args) == 0:
		r.server = r.commands.knightd(r.t, r.dir)
		r.server.await(docsPattern(output))
		return
	case name == "knight-client":
		// On a busy machine a reply may take longer than the page waits, so the bot stays.
		r.commands.bot(r.t, r.server.port(), strings.Join(args, " ")+" -wait 1m").await(docsPattern(output))
		return
	default:
		p = r.commands.start(r.t, r.dir, name, args...)
	}
	p.await(docsPattern(output))
	if strings.Contains(output, "FAIL") {
		p.expectExit(1)
	} else {
		p.expectExit(0)
	}
}
