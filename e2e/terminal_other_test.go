//go:build !linux

package e2e

import "testing"

func (wireCommands) testTerminal(t *testing.T) { t.Skip("this test needs Linux") }
