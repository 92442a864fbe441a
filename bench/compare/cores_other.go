//go:build !linux

package main

import (
	"errors"
	"os/exec"

	"knight/internal/dev/knightd"
)

type cores struct{}

func divideCores(bool) (*cores, string, error) { return nil, "", errors.ErrUnsupported }

func (*cores) start(*exec.Cmd) (*knightd.Process, error) { return nil, errors.ErrUnsupported }
