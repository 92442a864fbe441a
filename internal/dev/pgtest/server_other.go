//go:build !linux

package pgtest

import (
	"errors"
	"os/exec"
)

func confine(*exec.Cmd, string) error { return errors.New("the tests start it only on Linux") }

func crash(*exec.Cmd) {}
