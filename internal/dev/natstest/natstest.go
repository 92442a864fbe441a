// Package natstest finds a real nats-server for tests.
package natstest

import (
	"os"
	"os/exec"
	"testing"
)

// Path returns where the program is. Without it the test is skipped, or fails if CI is true.
func Path(t testing.TB) string {
	path, err := exec.LookPath("nats-server")
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/nats-server") // where Debian has it
	}
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("this needs nats-server")
	}
	return path
}
