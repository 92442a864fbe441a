package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"knight/bench/gamemodes"
)

// save writes a version of the gamemode. Of every twenty, one does not compile and one throws
// after it has built its world.
func save(dir string, version int) error {
	script := gamemodes.JavaScript + gamemodes.Soak + fmt.Sprintf("SetGameModeText(\"Soak %d\");\n", version)
	switch version % 20 {
	case 9:
		script += "const = broken;\n"
	case 19:
		script += "throw new Error(\"thrown on purpose\");\n"
	}
	draft := filepath.Join(dir, "draft")
	if err := os.WriteFile(draft, []byte(script), 0o644); err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(dir, "main.js"))
}

func keepSaving(ctx context.Context, dir string) error {
	for version, ticks := 1, time.Tick(saveEvery); ; version++ {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
		if err := save(dir, version); err != nil {
			return err
		}
	}
}
