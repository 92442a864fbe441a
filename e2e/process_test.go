package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

// wirePatience only bounds a test that hangs.
const wirePatience = 2 * time.Minute

// wireCommands is the folder of the built commands.
type wireCommands string

// wireBuilt is the folder that all tests share, since linking takes seconds.
var wireBuilt string

func TestMain(m *testing.M) {
	m.Run()
	if wireBuilt != "" {
		_ = os.RemoveAll(wireBuilt)
	}
}

var wireBuildOnce = sync.OnceValue(func() error {
	// The test cache knows only of files that this process has looked at.
	err := filepath.WalkDir("../cmd", func(path string, _ fs.DirEntry, _ error) error {
		_, err := os.Stat(path)
		return err
	})
	if err != nil {
		return err
	}
	if wireBuilt, err = os.MkdirTemp("", "knight-commands-"); err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", wireBuilt, "../cmd/...").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
})

func wireBuild(t *testing.T) wireCommands {
	t.Helper()
	harness.Must(t, wireBuildOnce())
	return wireCommands(wireBuilt)
}

// wireProcess is a running command, and all that it has printed.
type wireProcess struct {
	t     *testing.T
	cmd   *exec.Cmd
	ended chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func (c wireCommands) start(t *testing.T, dir, name string, args ...string) *wireProcess {
	t.Helper()
	ctx, kill := context.WithTimeout(context.Background(), wirePatience)
	p := &wireProcess{t: t, cmd: exec.CommandContext(ctx, filepath.Join(string(c), name), args...), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = dir, p, p
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "KNIGHT_") })
	if err := p.cmd.Start(); err != nil {
		kill()
		t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // expectExit looks at the status
		close(p.ended)
	}()
	t.Cleanup(func() {
		kill()
		<-p.ended
	})
	return p
}

func (p *wireProcess) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	const bug = "internal error in Knight"
	from := max(0, p.output.Len()-len(bug))
	p.output.Write(data)
	if bytes.Contains(p.output.Bytes()[from:], []byte(bug)) {
		p.t.Errorf("%v survived a Go panic:\n%s", p.cmd.Args, p.output.Bytes()[from:])
	}
	return len(data), nil
}

func (p *wireProcess) printed() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// await waits until the output matches a pattern, and returns its last group.
func (p *wireProcess) await(pattern string) string {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	for over := false; ; {
		if match := re.FindStringSubmatch(p.printed()); match != nil {
			return match[len(match)-1]
		}
		if over {
			p.t.Fatalf("%v ended without printing %q:\n%s", p.cmd.Args, pattern, p.printed())
		}
		select {
		case <-p.ended:
			over = true
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func (p *wireProcess) expectExit(status int, parts ...string) {
	p.t.Helper()
	<-p.ended
	missing := slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(p.printed(), part) })
	if got := p.cmd.ProcessState.ExitCode(); got != status || missing {
		p.t.Errorf("%v: want status %d and %q, got %d and:\n%s", p.cmd.Args, status, parts, got, p.printed())
	}
}

// wireFolder makes a folder from names and their texts.
func wireFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		harness.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

// knightd starts a server on a free port of loopback.
func (c wireCommands) knightd(t *testing.T, dir string, args ...string) *wireProcess {
	t.Helper()
	return c.start(t, dir, "knightd", append([]string{"-bind", "127.0.0.1", "-port", "0"}, args...)...)
}

func (p *wireProcess) port() string {
	p.t.Helper()
	return p.await(`listening.*127\.0\.0\.1:(\d+)\D`)
}

func (c wireCommands) bot(t *testing.T, port, flags string) *wireProcess {
	t.Helper()
	return c.start(t, "", "knight-client", append([]string{"-host", "127.0.0.1", "-port", port}, strings.Fields(flags)...)...)
}
