package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
)

// integer declares a flag that is read in decimal, or in hex after 0x. Package
// flag's own would take 010 for octal.
func integer[T int | int64](flags *flag.FlagSet, value *T, name, usage string) *T {
	if *value != 0 {
		usage += fmt.Sprintf(" (default %d)", *value)
	}
	flags.Func(name, usage, func(text string) error {
		base := 10
		if strings.ContainsAny(text, "xX") {
			base = 0
		}
		n, err := strconv.ParseInt(text, base, 64)
		if err != nil || int64(T(n)) != n {
			return errors.New("not a whole number, or too large")
		}
		*value = T(n)
		return nil
	})
	return value
}
