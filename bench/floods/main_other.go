//go:build !linux

package main

import "log"

func main() { log.Fatal("floods needs Linux, for a network namespace") }
