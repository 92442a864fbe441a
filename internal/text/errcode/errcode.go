// Package errcode gives errors the word that a script reads as error.code.
package errcode

import (
	"errors"
	"fmt"
)

// Code is a kind of failure. Each package declares its own codes, and uses the same word for
// the same kind. A code never changes.
type Code string

type coded struct {
	error
	code Code
}

// Errorf returns an error of this kind.
func (c Code) Errorf(format string, args ...any) error { return &coded{fmt.Errorf(format, args...), c} }

// Of returns the outermost code of an error, or "".
func Of(err error) Code {
	if e, ok := errors.AsType[*coded](err); ok {
		return e.code
	}
	return ""
}
