//go:build !linux

package main

import (
	"errors"
	"os/exec"
)

type cores struct{}

func divideCores(bool) (*cores, string, error) { return nil, "", errors.ErrUnsupported }

func (*cores) start(*exec.Cmd) error { return errors.ErrUnsupported }
