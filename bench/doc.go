// Package bench holds the Go benchmarks behind docs/internals/performance.md. Each measures
// a floor in the same run, so that its ratio means something on any machine.
// The rows that put a server under load are in the command bench/compare.
package bench
