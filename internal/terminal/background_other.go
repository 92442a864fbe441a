//go:build !unix

package terminal

// surviveBackground has nothing to do where there is no job control.
func surviveBackground() {}
