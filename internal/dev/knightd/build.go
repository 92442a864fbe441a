// Package knightd builds Knight's commands and runs them as processes, for
// tests, benchmarks and measuring tools.
package knightd

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

const commands = "knight/cmd/..."

// Build compiles commands into dir. args are further flags of go build, and then the packages.
func Build(ctx context.Context, dir string, args ...string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	build := exec.CommandContext(ctx, "go", append([]string{"build", "-buildvcs=false", "-ldflags=-w", "-o", dir}, args...)...)
	// A program that is linked in dir gets its name by a rename, so no other process sees half of it.
	build.Env = append(os.Environ(), "GOTMPDIR="+dir)
	_, err = output(build)
	return err
}

// Program returns the path of knightd or knight-client, built from this checkout.
func Program(name string) (string, error) {
	dir, err := buildCommands()
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name), err
}

// buildCommands uses one folder for each checkout. go build does not link a
// program that is up to date, so all test packages share one link.
var buildCommands = sync.OnceValues(func() (string, error) {
	const ownFiles = `{{if and .Module .Module.Main}}{{.Module.GoMod}}
{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}`
	list, err := output(exec.Command("go", "list", "-buildvcs=false", "-deps", "-f", ownFiles, commands))
	if err != nil {
		return "", err
	}
	sources := strings.Split(strings.TrimSpace(list), "\n")
	// go test keeps a result until a file changes that the test has looked at.
	for _, file := range sources {
		_, _ = os.Stat(file)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	checkout := sha256.Sum256([]byte(sources[0]))
	dir := filepath.Join(cache, "knight-commands", fmt.Sprintf("%x", checkout[:8]))
	return dir, Build(context.Background(), dir, commands)
})

func output(cmd *exec.Cmd) (string, error) {
	var problems bytes.Buffer
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s", cmd, err, &problems)
	}
	return string(out), nil
}
